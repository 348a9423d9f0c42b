## The Markdown and HTML reports, and figures

report-title = { $function } 따라가기: { $name }
report-maze = 미로
report-code = 탐색 코드
report-fault = 무엇이 문제인가
report-tree = 호출 트리
report-backtracks = 백트래킹
report-code-intro = 호출 하나가 칸 하나를 맡습니다. 호출자는 값이 돌아올 때까지 호출한 줄에서 기다렸다가, 거기서부터 이어서 실행합니다.
report-tree-intro = 호출에는 일어난 순서대로 번호를 붙이고, 호출자 아래에 들여 썼습니다. ↩ 표시가 있는 줄은 기다리던 호출이 반환하는 순간입니다.
report-backtracks-intro = 호출이 방향을 모두 시도하고 false를 반환하는 것을 백트래킹이라고 합니다. 그 칸은 막다른 칸입니다. 현재 경로를 되짚지 않고는 그 칸에서 출구로 갈 수 없다는 뜻입니다.
report-backtracks-intro-subset = 호출이 방향을 모두 시도하고 false를 반환하는 것을 백트래킹이라고 합니다. { $dirs }으로만 가는 이 코드에서 그 칸은 막다른 칸입니다.
report-backtracks-intro-doubtful = 호출이 방향을 시도한 뒤 false를 반환하는 것을 백트래킹이라고 합니다. 이 코드에는 잘못이 있을 수 있어, 그 칸이 정말 막다른 칸이라고 단정할 수는 없습니다.
report-no-backtracks = 이 실행에서는 백트래킹이 일어나지 않습니다.
report-none-in-view = 보이는 범위에는 백트래킹이 없습니다.
report-backtracks-left-out = 나머지 백트래킹 { $count }회는 설명을 싣지 않았습니다. `--from-backtrack { $next }` 옵션으로 이어서 볼 수 있습니다.
    .page = 나머지 백트래킹 { $count }회는 설명을 싣지 않았습니다.
report-view = 이 보고서에는 `{ $options }` 옵션으로 고른 호출만 실었습니다.
report-show = 재생기에서 보기

## Pictures

picture-before = 탐색 전
picture-after = 탐색 후
picture-stopped = 실행이 멈춘 순간
picture-backtrack = 백트래킹 { $number } 시점의 미로
picture-step = { $steps }단계 중 { $step }단계
picture-path = { $n }번 호출이 찾은 { $number }번째 경로
picture-window = { $caption } ({ $top }~{ $bottom }행, { $left }~{ $right }열)
key-wall = 벽
key-open = 통로
key-path = 경로
key-blocked = 막다른 칸
key-focus = 지금 보는 칸
key-ends = S 시작, E 출구
key-text = `#` 벽, `.` 통로, `x` 막다른 칸, `^ > v <` 경로와 진행 방향, `*` 그 밖의 경로 칸, `S` 시작, `E` 출구, `[ ]` 지금 보는 칸.

## A retreat: backtracks with no step forward between them

retreat-one = { $first } 칸에서 물러나기
retreat-many = { $first } 칸부터 { $last } 칸까지 물러나기
retreat-story-one = { $cells } 한 칸에서 물러납니다.
retreat-story = { $cells } 순서로 { $count }칸에서 잇달아 물러납니다. 두 번째 칸부터는 바로 앞 칸에서 false를 돌려받고, 달리 갈 곳도 찾지 못합니다.
retreat-story-doubtful = { $cells } 순서로 { $count }칸에서 잇달아 물러납니다.
retreat-goes-on = { $cell } 칸까지 돌아오면 { $n }번 호출이 { $dir }의 { $next } 칸으로 가는 새 길을 찾습니다.
retreat-returns-true = { $cell } 칸까지 돌아오면, 이미 경로를 찾아 둔 { $n }번 호출이 true를 반환합니다.
retreat-over = 돌아갈 호출이 더 없으므로 탐색 전체가 false를 반환합니다.
retreat-stopped = 새 길을 찾기 전에 실행이 멈춥니다.

## One backtrack

backtrack-dead-end = 백트래킹 { $number }: { $cell } 칸은 막다른 칸
backtrack-gives-up = 백트래킹 { $number }: { $cell } 칸에서 탐색 포기
backtrack-loses-true = 백트래킹 { $number }: { $cell } 칸에서 사라진 true
backtrack-tried = { $who }은 { $count ->
    [0] 어느 방향도 시도하지 않았습니다.
    [1] 한 방향을 시도했습니다.
    [2] 두 방향을 시도했습니다.
    [3] 세 방향을 시도했습니다.
    [4] 네 방향을 모두 시도했습니다.
   *[other] { $count }회 시도했습니다.
    }
backtrack-try = { $dir } { $cell } 칸은 { $is }입니다({ $n }번 호출)
backtrack-try-test = { $dir } { $cell } 칸은 { $is }이므로 호출하지 않았습니다
backtrack-try-false = { $dir } { $cell } 칸은 { $n }번 호출이 탐색하고 false를 반환했습니다(백트래킹 { $number })
backtrack-try-true = { $dir } { $cell } 칸에서는 true가 돌아왔습니다({ $n }번 호출)
backtrack-untried = { $dirs }은 시도하지 않습니다.
backtrack-mark-blocked = 시도를 모두 마친 뒤에야 재귀 호출 다음 줄로 넘어가 { $cell } 칸을 막다른 칸(BLOCKED)으로 표시합니다.
backtrack-mark-open = 시도를 모두 마친 뒤에야 재귀 호출 다음 줄로 넘어가, 다른 경로가 쓸 수 있도록 { $cell } 칸의 표시를 지웁니다.
backtrack-mark-kept = { $cell } 칸의 경로 표시는 그대로 둡니다.
backtrack-mark-none = { $cell } 칸에는 아무 표시도 남지 않습니다.
backtrack-next-tries = 그리고 false를 반환합니다. 이 값을 기다리던 { $caller }은 이어서 { $dir }을 시도합니다.
backtrack-next-exhausted = 그리고 false를 반환합니다. 이 값을 기다리던 { $caller }에도 남은 방향이 없습니다.
backtrack-next-leaves = 그리고 false를 반환합니다. 이 값을 받은 { $caller }도 남은 방향을 시도하지 않고 바로 반환합니다.
backtrack-next-over = 첫 호출이므로, 여기서 반환하는 false가 탐색 전체의 답입니다.
callers = 기다리는 호출 (첫 호출부터)
callers-none = 기다리는 호출이 없습니다.

## The ending

ending-true = true가 되돌아오는 과정
ending-paths = 찾은 경로
ending-false = 답이 false인 이유
ending-crashed = 프로그램이 멈춘 이유
ending-cut-off = 실행을 멈춘 이유
finale-exit = { $who }은 출구에 도착해 true를 반환합니다.
finale-relay = 기다리던 호출자는 재귀 호출에서 true를 받자마자 true를 반환합니다. 남은 방향을 시도하지 않고 재귀 호출 다음 줄도 실행하지 않으므로 칸의 경로 표시가 그대로 남습니다. 이렇게 남은 표시가 곧 경로입니다.
finale-call = 호출
finale-from = true가 온 방향
finale-untried = 시도하지 않는 방향
finale-end = 1번 호출이 true를 반환하고, 이것이 답이 됩니다.
paths-intro = 출구에 도착한 호출은 true를 반환하지만, 호출자는 남은 방향을 계속 시도합니다. 각 호출은 어느 한 방향에서라도 true를 받았으면 true를 반환합니다.
paths-left-out = 처음 { $shown }개의 경로만 그렸습니다. 출구에 도착한 모든 호출은 `--format text --at { $exit }` 옵션으로 볼 수 있습니다.
    .page = 처음 { $shown }개의 경로만 그렸습니다.
false-travels = false도 true처럼 호출자에게 되돌아가지만, false를 받은 호출은 남은 방향부터 시도합니다. 첫 호출에 남은 방향이 없으면 false가 답이 됩니다.

## Tree figures

short-outside = 범위 밖
short-wall = 벽
short-on-path = 현재 경로
short-blocked = 막다른 칸
short-marked = 표시 남음
short-exit = 출구
short-refused = 진입 불가
short-stopped = 멈춤
figure-key = 한 줄이 탐색하는 호출 하나이고, 상자는 거기서 한 재귀 호출과 그 번호입니다.
figure-title = { $name }: 시작 { $start }, { $exits }
