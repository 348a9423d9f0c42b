## Pseudocode, and the comments in every code listing

code-pseudocode = 의사 코드
code-first-call = 첫 호출: { $call }
code-if = 만약 { $test }: { $action }
code-if-block = 만약 { $test }:
code-and = { $first } 그리고 { $second }
code-bounds = (x, y) 칸이 미로 밖이면
code-wall = (x, y) 칸이 벽이면
code-visited = (x, y) 칸이 경로나 막다른 칸이면
code-not-open = (x, y) 칸의 값이 통로가 아니면
code-everything = (x, y) 칸이 통로가 아니거나 경로가 아니면
code-exit-position = (x, y) 칸이 출구이면
code-exit-value = (x, y) 칸의 값이 출구이면
code-return = { $value } 반환
code-mark-path = (x, y) 칸을 경로로 표시
code-mark-blocked = (x, y) 칸을 막다른 칸으로 표시
code-mark-open = (x, y) 칸의 표시를 지움
code-count = 경로 수를 1 늘림
code-gives-true = { $call } 결과가 true이면
