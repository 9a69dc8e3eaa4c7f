name: Omok
source: After Baekjoon Online Judge, problem 2615
uuid: c3b8f25b-2ef0-4974-a0f1-36f4e02242f1
license: permission
rights_owner: The omok contributors
