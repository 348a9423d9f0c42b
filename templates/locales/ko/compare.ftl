## Comparing direction orders

compare-title = 방향 순서 비교: { $name }
compare-title-many = 방향 순서 비교: 미로 { $count }개
compare-more-mazes = … 외 { $count }개.
compare-chart = 순서별 호출 횟수
compare-chart-mean = 순서별 평균 호출 횟수
compare-gallery = 순서별로 탐색한 칸
compare-gallery-key = 점은 끝까지 경로 표시가 남은 칸이고, 가위표는 탐색했다가 물러난 칸입니다.
compare-picture = { $order }: 호출 { $calls }회
compare-picture-group = { compare-picture } ({ $group })
compare-best = 최소
compare-worst = 최다
compare-lesson = 수업에서 쓴 순서
compare-cut-off = 도중에 멈춤
compare-unfinished-on = 미로 { $count }개에서 답 없음
column-order = 순서
column-result = 결과
column-calls = 호출
column-backtracks = 백트래킹
column-depth = 깊이
column-explored = 탐색한 칸
column-path = 경로
column-shortest = 최단 경로
column-group = 묶음
column-note = 비고
column-mean = 평균 호출
column-least = 최소
column-most = 최대
column-wins = 1위 횟수
column-solved = 푼 미로
csv-maze = 미로
csv-order = 순서
csv-result = 결과
csv-calls = 호출
csv-max-depth = 최대 깊이
csv-backtracks = 백트래킹
csv-explored = 탐색한 칸
csv-path-length = 경로 길이
csv-shortest = 최단 경로
csv-group = 묶음

## One maze

compare-range = 호출은 가장 적을 때 { $least }회({ $best }), 가장 많을 때 { $most }회({ $worst })입니다.
compare-same-answer = 순서에 따라 탐색량은 달라져도 답은 같습니다.
compare-tie = 이 미로에서는 순서를 바꿔도 호출 횟수가 { $calls }회로 같습니다.
compare-tie-no-way = { compare-tie } 출구로 가는 길이 없으면 어떤 순서든 닿을 수 있는 칸을 모두 가 봐야 하기 때문입니다.
compare-tie-all-paths = { compare-tie } 모든 경로를 찾으려면 어떤 순서든 전부 가 봐야 하기 때문입니다.
compare-some-miss = true로 끝나는 순서가 있는데도 순서 { $count }개는 false로 끝납니다.
compare-unfinished = 순서 { $count }개는 오류로 중단되었거나 도중에 멈췄습니다. 답이 없으므로 순위에 넣지 않았습니다.
compare-longer = 순서 { $count }개는 처음 찾은 경로가 최단 경로({ $shortest }칸)보다 깁니다. 이 탐색은 가장 좋은 길이 아니라 처음 찾은 길을 택합니다.
compare-groups = 묶음 글자가 같은 순서들은 탐색하는 칸이 똑같습니다.

## Several mazes

compare-none-always-wins = 언제나 이기는 순서는 없습니다. 가장 자주 1위를 한 순서({ $orders })도 미로 { $mazes }개 중 { $wins }개에 그칩니다.
compare-always-wins = 이 미로 { $mazes }개에서는 { $orders } 순서가 모두 1위입니다. 이 미로들에서 그렇다는 것이지, 모든 미로에서 그렇다는 뜻은 아닙니다.
compare-all-ties = 이 미로 { $mazes }개에서는 어느 순서든 호출 횟수가 같습니다.
compare-no-winner = 답을 낸 실행이 없어 1위도 없습니다.
compare-wins-mean = 더 적은 호출로 푼 순서가 없으면 1위로 세므로, 한 미로에서 여러 순서가 1위일 수 있습니다.

## Two orders

duel-heading = { $first } 순서와 { $second } 순서
duel-same-calls = 두 순서의 호출은 완전히 같습니다.
duel-first-call = 두 순서는 { $n }번 호출에서 처음 달라집니다. { $first } 순서는 `{ $one }` 호출을, { $second } 순서는 `{ $other }` 호출을 합니다.
duel-one-stops = 두 순서는 { $n }번 호출에서 처음 달라집니다. 이 호출은 { $order } 순서에만 있습니다.
duel-junction = 처음으로 서로 다른 길로 가는 곳은 { $cell } 칸입니다. { $first } 순서는 { $one }으로, { $second } 순서는 { $other }으로 갑니다.
duel-same-walk = 두 순서는 같은 칸을 같은 차례로 지나갑니다. 진입 불가로 끝나는 시도만 다릅니다.
duel-no-exit = { $order } 순서는 { $cell } 칸에서 { $dir }으로 들어가, 전체 호출 { $total }회 중 { $calls }회를 출구 없는 구역에서 쓰고 되돌아옵니다.
duel-false = { $order } 순서는 { $cell } 칸에서 { $dir }으로 들어가, 전체 호출 { $total }회 중 { $calls }회를 쓴 뒤 false를 받고 되돌아옵니다.
duel-true = { $order } 순서는 { $cell } 칸에서 { $dir }으로 들어가, 전체 호출 { $total }회 중 { $calls }회를 써서 출구에 도착합니다.
duel-true-after-dead-ends = { $order } 순서는 { $cell } 칸에서 { $dir }으로 들어가, 전체 호출 { $total }회 중 { $calls }회를 써서 출구에 도착합니다. 그중 { $wasted }회는 그 뒤에 만나는 막다른 길에서 씁니다.
duel-never = { $order } 순서는 { $cell } 칸에서 { $dir }으로 들어간 뒤 돌아오지 못하고 실행이 멈춥니다.
duel-total = 전체 호출은 { $first } 순서가 { $one }회({ $answer }), { $second } 순서가 { $other }회({ $other_answer })입니다.
duel-account = { $order } 순서의 호출은 { $calls }회입니다. 경로 위에서 { $path }회, 경로 옆의 진입 불가 칸에서 { $rejected }회, 막다른 길에서 { $wasted }회{ $list }입니다.
duel-dead-end = { $cell } 칸부터 { $calls }회
duel-other-dead-ends = 그 밖의 { $count }곳에서 { $calls }회
duel-difference = { $first } 순서를 { $second } 순서로 바꿀 때 호출의 증감은 { $calls }회입니다(경로 { $path }회, 진입 불가 { $rejected }회, 막다른 길 { $wasted }회).

option-needs-generate = 새 미로에 관한 옵션을 쓰려면 --generate N으로 만들 개수를 지정하세요.
generate-too-many = 새 미로의 칸이 모두 합쳐 한도({ $limit }칸)를 넘습니다. 개수나 크기를 줄이세요.
