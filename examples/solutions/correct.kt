// A correct solution to Baekjoon problem 2615.
const val SIZE = 19

// Each step leads away from the left-most stone, or the top one of a vertical line.
val STEPS = listOf(0 to 1, 1 to 0, 1 to 1, -1 to 1)

fun main() {
    val board = List(SIZE) { readLine()!!.trim().split(" ").map { it.toInt() } }
    fun stone(row: Int, col: Int): Int = board.getOrNull(row)?.getOrNull(col) ?: 0
    for (row in 0 until SIZE) {
        for (col in 0 until SIZE) {
            val color = board[row][col]
            for ((down, right) in STEPS) {
                if (color == 0 || stone(row - down, col - right) == color) continue
                var length = 1
                while (stone(row + length * down, col + length * right) == color) length++
                if (length == 5) return println("$color\n${row + 1} ${col + 1}")
            }
        }
    }
    println(0)
}
