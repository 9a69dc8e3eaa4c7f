#include <iostream>
using namespace std;

int a[21][21];
int di[4] = {1, 0, 1, -1};
int dj[4] = {0, 1, 1, 1};

int length(int i, int j, int d) {
    if (a[i + di[d]][j + dj[d]] != a[i][j]) return 1;
    return 1 + length(i + di[d], j + dj[d], d);
}

int main() {
    for (int i = 1; i <= 19; i++)
        for (int j = 1; j <= 19; j++) cin >> a[i][j];
    for (int i = 1; i <= 19; i++)
        for (int j = 1; j <= 19; j++)
            for (int d = 0; d < 4; d++) {
                if (a[i][j] == 0 || a[i - di[d]][j - dj[d]] == a[i][j]) continue;
                if (length(i, j, d) == 5) {
                    cout << a[i][j] << "\n" << i << " " << j << "\n";
                    return 0;
                }
            }
    cout << 0 << "\n";
}
