## Words that every format shares. Backticks mark code; nothing else here is markup.
## A fixed noun (칸, 호출, 번) follows every value, so that its particle never varies.

list = { $first }, { $last }
list-or = { $first }, { $last }
dir-N = 북쪽
dir-E = 동쪽
dir-S = 남쪽
dir-W = 서쪽
dir-odd = 엉뚱한 방향
named-call = `{ $call }` 호출({ $n }번)
Named-call = `{ $call }` 호출({ $n }번)

## The one-line reading

reading = { $name }: { $rows }×{ $cols }, 벽 기호 { $wall }, 시작 { $start }, { $exits }
reading-exits = { $count ->
    [1] 출구 { $cells }
    [2] 출구 { $cells }
    [3] 출구 { $cells }
    [4] 출구 { $cells }
   *[other] 출구 { $count }개
    }
reading-order = 순서 { $order }
style-exit-first = exit-first 코드
style-before-call = 호출 전에 검사
style-unmark = 표시 지우기
style-all = 모든 경로
style-mistake = 실수 { $mistake }
axes-row-col = x는 행, y는 열입니다.
axes-col-row = x는 열, y는 행입니다.

## The call tree

finding-outside = 범위 밖
finding-wall = 벽
finding-on-path = 방문함: 현재 경로
finding-blocked = 방문함: 막다른 칸
finding-marked = 방문함: 표시가 남음
finding-exit = 출구
finding-explore = 탐색
finding-refused = 통로인데 여기서 멈춤
finding-stopped = 검사에 걸려 멈춤
tree-not-called = 호출 안 함
tree-crash = 오류로 중단
tree-never = 끝나지 않음
tree-dead-end = 막다른 칸
tree-gives-up = 포기
tree-loses-true = 받은 true를 버림
tree-tries = { $caller } 호출이 { $dir } 방향으로 계속
tree-exhausted = { $caller } 호출도 남은 방향 없음
tree-leaves = { $caller } 호출도 바로 반환
tree-over = 탐색 끝
tree-untried = { $dirs } 방향은 시도하지 않음
tree-inside = 안쪽 호출 { $count }회
tree-corridor = { $count }칸짜리 외길
tree-folded = 진입 불가 시도 { $count }회 접음
tree-gap = 호출 { $count }개 생략
tree-from = 호출자: { $call } 호출({ $n }번), 깊이 { $depth }
tree-no-calls = 보여 줄 호출이 없습니다.
tree-no-calls-at = 보이는 범위에 { $cell } 칸을 찾아간 호출은 없습니다.
tree-left-out = 트리의 처음 { $shown }줄만 실었습니다. 모든 호출은 `--format text`로 볼 수 있고, `--fold`, `--depth N`, `--focus CALL` 옵션으로 범위를 줄일 수 있습니다.
    .page = 트리의 처음 { $shown }줄만 실었습니다. 텍스트로 내려받은 호출 트리에는 모든 호출이 있습니다.

## The result

final-grid = 실행 후의 미로 (0 통로, 1 벽, 2 막다른 칸, 3 경로):
final-grid-left-out = 미로가 커서 탐색이 끝난 모습은 생략했습니다. 보기 옵션 없이 실행하면 볼 수 있습니다.
counts = 호출 { $calls }회{ $outcomes }, 백트래킹 { $backtracks }회, 최대 깊이 { $depth }.
count-explore = 탐색 { $count }
count-wall = 벽 { $count }
count-visited = 방문함 { $count }
count-outside = 범위 밖 { $count }
count-exit = 출구 { $count }
count-refused = 진입 불가 { $count }
result-true = 결과: true.
result-false = 결과: false.
result-crashed = 결과: 오류로 중단.
result-cut-off = 결과: 답을 내기 전에 멈춤.
end-found = { $length ->
    [1] 출구에서 탐색을 시작하므로 경로는 그 한 칸입니다.
   *[other] { $length }칸짜리 경로를 따라 출구에 도착합니다.
    }
end-all-paths = 출구로 가는 경로를 { $count }개 찾습니다.
end-unfounded = 그러나 출구에 도착한 호출은 없습니다.
end-start-outside = 시작 위치인 { $cell } 칸이 미로 밖이라 출구로 갈 수 없습니다.
end-start-on-wall = 시작 위치인 { $cell } 칸이 벽이라 출구로 갈 수 없습니다.
end-exit-walled = 출구가 벽이라 어떤 경로로도 도착할 수 없습니다.
end-no-way = 시작에서 출구로 이어지는 경로가 없습니다.
end-other-directions = { $dirs }으로만 가서는 출구에 도착할 수 없습니다. 네 방향을 모두 쓰면 경로가 있습니다.
end-missed = 틀린 답입니다. 출구로 가는 경로가 있습니다.
end-read-outside = { $who }은 칸이 미로 안에 있는지 확인하기 전에 `{ $read }` 값을 읽습니다. 이 칸은 미로 밖이므로 Java와 C#에서는 인덱스 오류로 프로그램이 멈춥니다.
end-read-outside-test = { $cell } 칸을 검사하면서, 미로 안에 있는지 확인하기 전에 `{ $read }` 값을 읽습니다. 이 칸은 미로 밖이므로 Java와 C#에서는 인덱스 오류로 프로그램이 멈춥니다.
end-never-return = { $count ->
    [0] 기다리던 다른 호출은 없습니다.
   *[other] 기다리던 호출 { $count }개는 끝내 반환하지 못합니다.
    }
end-other-languages = 다른 언어에서는 이 실수가 드러나지 않기도 합니다. C와 C++는 그 자리에 있는 아무 값이나 읽고, Python은 음수 인덱스를 뒤에서부터 세며, JavaScript는 없는 열을 `undefined`로 읽습니다.
end-repaired = 범위를 먼저 검사하면 호출 { $calls }회 만에 { $result }를 반환합니다.
end-crashed = { $calls }번 호출 뒤에 프로그램이 오류로 멈췄습니다.
end-circle = 탐색이 제자리를 맴돕니다: { $cells }. { $first }번 호출이 { $cell } 칸에서 아직 기다리고 있는데 { $again }번 호출이 같은 칸에 다시 들어가므로, 스택이 넘칠 때까지 같은 호출이 반복됩니다.
end-out-of-calls = 호출 { $calls }회에서 실행을 멈췄으므로 탐색이 true로 끝날지 false로 끝날지는 알 수 없습니다. 한도는 `--max-calls`로 바꿀 수 있습니다.
    .page = 호출 { $calls }회에서 실행을 멈췄으므로 탐색이 true로 끝날지 false로 끝날지는 알 수 없습니다.
end-paths-so-far = 그때까지 찾은 경로는 { $count }개입니다.

## One step. $found is a step-found message; $who is a named call.

step-begin = 아직 호출하기 전입니다. 탐색은 { $cell } 칸에서 시작합니다.
step-first = `{ $call }` 호출({ $n }번)에서 탐색을 시작합니다. { $found }.
step-call = { $caller }번 호출이 { $dir }으로 `{ $call }` 함수를 호출합니다({ $n }번 호출). { $found }.
step-first-test = 첫 호출 전에 시작 칸을 검사하는데, { $cell } 칸은 { $is }이므로 `{ $function }` 함수를 한 번도 호출하지 않습니다.
step-test = { $caller }번 호출이 { $dir }을 먼저 검사하는데, { $cell } 칸은 { $is }이므로 호출하지 않습니다.
step-test-crash = 검사 도중 미로 밖인 { $cell } 칸을 읽어 프로그램이 오류로 멈춥니다.
step-found-rejected = { $cell } 칸은 { $is }이므로 { $value }를 반환합니다
step-found-refused = { $cell } 칸은 통로인데도 검사에 걸려 { $value }를 반환합니다
step-found-stuck = 이 호출 안에서 프로그램이 멈춥니다
step-found-crash = 미로 밖인 { $cell } 칸을 읽어 프로그램이 오류로 멈춥니다
step-found-exit = { $cell } 칸은 출구이므로 { $marks ->
    [yes] 경로로 표시하고 { $value }를 반환합니다
   *[no] { $value }를 반환합니다
    }
step-found-exit-wall = { $cell } 칸은 벽인데도 출구로 여겨 { $value }를 반환합니다
step-found-explore = { $cell } 칸은 통로이므로 { $marks ->
    [yes] 경로로 표시하고 방향을 차례로 시도합니다
   *[no] 표시는 하지 않은 채 방향을 차례로 시도합니다
    }
step-found-explore-exit = { $cell } 칸은 출구이지만 이를 검사하지 않아 방향을 차례로 시도합니다
step-found-explore-anyway = { $cell } 칸은 { $is }인데도 검사에 걸리지 않아 방향을 차례로 시도합니다
is-outside = 미로 밖
is-wall = 벽
is-on-path = 현재 경로의 일부
is-blocked = 이미 확인한 막다른 칸
is-blocked-doubtful = 막다른 칸으로 표시된 곳
is-marked = 앞선 호출의 경로 표시가 남은 칸
is-exit = 출구
is-explore = 통로
is-refused = 통로이지만 진입 불가로 처리된 칸
is-stopped = 검사에 걸려 탐색하지 않은 칸
step-dead-end = { $who }은 모든 방향에서 실패했으므로 { $mark } false를 반환{ $next }.
step-gives-up = { $who }은 탐색을 포기하면서 { $mark } false를 반환{ $next }.
step-loses-true = { $who }은 안쪽 호출에서 받은 true를 무시한 채 { $mark } false를 반환{ $next }.
step-relays = { $who }은 true를 받았으므로 { $untried }곧바로 true를 반환{ $next }.
step-collected = { $who }은 모든 방향을 시도해 경로를 찾았으므로 { $mark } true를 반환{ $next }.
step-untried = { $dirs }은 시도하지 않고{ " " }
step-mark-blocked = { $cell } 칸을 막다른 칸으로 표시하고
step-mark-open = { $cell } 칸을 표시 없는 통로로 두고
step-mark-unknown = { $cell } 칸을 떠나
step-mark-kept = { $cell } 칸의 경로 표시를 그대로 두고
step-next-tries = 하며, 이를 받은 { $caller }번 호출은 다음으로 { $dir }을 시도합니다
step-next-exhausted = 하며, 이를 받은 { $caller }번 호출에는 남은 방향이 없습니다
step-next-leaves = 하며, { $caller }번 호출이 이 값을 받습니다
step-next-over = 하며, 이것이 탐색 전체의 답이 됩니다

## A solver that makes a mistake on purpose

mistake-bounds = 범위 검사가 빠져 있어, 가장자리 밖으로 나가면 없는 칸을 읽습니다.
mistake-visited = 재귀 호출 전에 칸을 표시하지 않아, 이웃 칸에서 곧바로 되돌아 들어올 수 있습니다.
mistake-through-wall = 벽 검사가 빠져 있어, 벽도 다른 칸처럼 탐색합니다.
mistake-exit-before-wall = 벽보다 출구를 먼저 검사해서, 출구가 벽이어도 도착한 것으로 칩니다.
mistake-exit-test = 출구 검사가 빠져 있어, 어떤 호출도 true를 반환하지 못합니다.
mistake-result-dropped = 재귀 호출의 결과를 쓰지 않아, 출구에서 나온 true가 사라지고 탐색이 계속됩니다.
mistake-no-backtrack = 처음 만난 통로 쪽의 결과를 그대로 반환해서, 막다른 칸을 만나도 다른 방향을 시도하지 않습니다.
mistake-missing-direction = { $dir }으로 가는 호출이 없어, 그 방향이 필요한 경로는 찾지 못합니다.
mistake-always-false = 한 검사가 두 `!=` 조건을 "또는"으로 묶었습니다. 어떤 칸이든 두 값 중 하나와는 다르므로 모든 칸이 진입 불가가 됩니다.
mistake-wrong-start = 첫 호출이 행과 열을 1부터 세어, 엉뚱한 칸에서 탐색을 시작합니다.
mistake-wrong-step = { $dir }으로 가는 호출이 두 좌표를 모두 바꿔 대각선으로 움직입니다.
mistake-no-unmark = 표시를 지우지 않아, 한 경로가 지나간 칸을 다른 경로가 쓸 수 없습니다.
mistake-wrong-order = 처음 두 방향이 뒤바뀌어, 호출이 { $order } 순서를 따르지 않습니다.
fault-parting = 차이는 { $step }단계에서 처음 나타납니다. { $happens }
fault-instead = 실수가 없다면: { $should }
harm-wrong-answer = 그래서 답이 틀립니다. 실수가 없으면 답은 { $right }입니다.
harm-starts-elsewhere = 그래서 찾은 경로가 올바르지 않습니다. 시작 칸이 아닌 { $cell } 칸에서 출발합니다.
harm-crosses-wall = 그래서 찾은 경로가 올바르지 않습니다. { $cell } 칸은 벽입니다.
harm-jumps = 그래서 찾은 경로가 올바르지 않습니다. { $from } 칸에서 { $to } 칸으로 건너뜁니다.
harm-wrong-count = 그래서 경로의 수가 틀립니다. { $found }개를 찾지만 실제로는 { $right }개입니다.
harm-hidden = 이 미로에서는 답이 맞게 나오므로, 답만 확인해서는 실수를 찾을 수 없습니다. 실수가 없으면 호출은 { $calls }회입니다.
harm-invisible = 이 미로에서는 호출이 하나도 달라지지 않으므로, 이 미로로 테스트해서는 실수를 찾을 수 없습니다.
harm-unknown = 실수가 없는 코드는 호출 한도에 걸려서 두 답을 비교할 수 없습니다.
