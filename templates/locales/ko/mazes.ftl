## The point of each bundled maze

mazes-name = 미로
mazes-size = 크기
mazes-calls = 호출
mazes-point = 보여 주는 것
point-first = 첫 추적용. 한 번도 길을 잘못 들지 않습니다.
point-dead-end = 막다른 칸이 하나, 백트래킹도 한 번입니다.
point-corridor = 외길을 따라 한 칸씩 반환하며 물러납니다.
point-loop = 순환 경로가 있습니다. 경로 표시가 없으면 맴돌게 됩니다.
point-no-way-out = 출구로 갈 수 없어, 닿는 칸이 모두 막다른 칸이 됩니다.
point-walled-exit = 출구가 벽입니다. --mistake exit-before-wall을 써 보세요.
point-wide = 정사각형이 아니어서 행과 열을 바꾸면 틀립니다.
point-uphill = 네 방향이 모두 필요합니다. --order SE를 써 보세요.
point-detour = 처음 찾은 경로가 가장 짧은 경로는 아닙니다.
point-order-matters = 순서가 중요합니다. mazetrace compare order-matters를 써 보세요.
point-two-paths = 경로가 둘입니다. --goal all을 써 보세요.
point-classic = 수업에 나오는 미로입니다.

## Making mazes

bad-size = 크기로 읽을 수 없습니다: "{ $text }". 9x13처럼 행 수, x, 열 수를 차례로 적으세요.
bad-range = 범위로 읽을 수 없습니다: "{ $text }". 20-40처럼 최솟값과 최댓값을 적으세요.
generate-too-small = { $rows }×{ $cols } 미로는 { $option } 옵션을 쓰기에 너무 작습니다. --size를 키우세요.
    .page = { $rows }×{ $cols } 미로는 너무 작습니다. 행이나 열을 늘리세요.
generate-impossible-calls = 그런 { $rows }×{ $cols } 미로는 없습니다. 호출은 언제나 { $least }회 이상 { $most }회 이하입니다. --calls나 --size를 바꾸세요.
generate-impossible-backtracks = 그런 미로는 없습니다. 이 크기와 호출 횟수로는 백트래킹이 많아야 { $most }회입니다. --min-backtracks를 낮추거나 --size나 --calls를 키우세요.
generate-not-found = 미로 { $tries }개를 만들어 보았지만 조건에 맞는 것이 없습니다. 호출은 { $least }~{ $most }회, 백트래킹은 최대 { $backtracks }회였습니다. 조건을 넓히거나 --size를 바꾸세요.
generate-seed = --seed { $seed } 옵션으로 같은 미로를 다시 만들 수 있습니다.

## Why a maze file is refused

maze-unknown = 그런 파일도, 그런 이름의 내장 미로도 없습니다. 내장 미로는 "mazetrace mazes"로 볼 수 있습니다.
maze-unknown-like = 그런 파일이나 내장 미로가 없습니다. 혹시 { $name } 아닌가요?
maze-binary = 텍스트가 아닌 이진 파일입니다. 미로를 일반 텍스트로, 스프레드시트라면 CSV로 저장하세요.
maze-empty = 미로가 없습니다. 한 줄에 한 행씩, 통로는 0으로 벽은 1로 적으세요.
maze-too-large = 미로의 칸 수가 한도({ $limit }칸)를 넘습니다.
maze-irregular = 줄의 모양이 { $limit }번 넘게 바뀌어 미로 파일로 볼 수 없습니다.
maze-too-deep = 괄호가 { $limit }겹 넘게 중첩되어 있습니다. 미로 배열만 붙여 넣으세요.
maze-unclosed = 이 괄호가 닫히지 않아 빠진 행이 있을 수 있습니다. 배열 전체를 붙여 넣으세요.
maze-not-a-row = 행들 사이에 행이 아닌 것이 있습니다: "{ $text }". 모든 행의 칸을 빠짐없이 적으세요.
maze-short-row = 이 행은 { $found }칸으로, { $expected }칸인 다른 행보다 짧습니다. 칸을 채우거나, 행이 아니라면 줄을 지우세요.
maze-long-row = 이 행은 { $found }칸으로, { $expected }칸인 다른 행보다 깁니다. 칸을 줄이거나, 행이 아니라면 줄을 지우세요.
maze-row-numbers = 차례로 늘어나는 이 숫자들이 행이나 열의 번호인지 칸인지 알 수 없습니다. 번호라면 지우고, 칸이라면 시작과 출구를 S와 E로 표시하세요.
maze-missing-cell = 이 칸이 비어 있습니다. 0이나 1을 적으세요.
maze-stray-symbol = "{ $symbol }" 기호의 뜻을 알 수 없습니다. 시작이나 출구 표시라면 --start "{ $symbol }" 또는 --exit "{ $symbol }" 옵션을, 벽이라면 벽의 종류마다 --wall 옵션을 붙이세요. 오타라면 고치세요.
    .page = "{ $symbol }" 기호의 뜻을 알 수 없습니다. 시작이나 출구 표시라면 “{ app-tool-start }” 또는 “{ app-tool-exit }” 칸에 적고, 벽이라면 “{ app-tool-wall }” 칸에 벽의 기호를 모두 띄어 적으세요. 오타라면 고치세요.
maze-no-such-symbol = 미로에 "{ $symbol }" 기호가 없습니다. 미로에 있는 기호를 지정하세요. 시작과 출구는 0,3처럼 위치로 지정할 수도 있습니다.
maze-bad-drawing = "{ $text }" 부분이 그림의 벽과 맞지 않습니다. + 모서리의 줄을 맞추고, 마지막 행 아래를 벽으로 닫으세요.
maze-blank-margin = 미로 옆의 빈 공간이 여백인지 통로인지 알 수 없습니다. 여백을 지우거나 통로를 점(.)으로 적으세요.
maze-trailing-space = 이 행 끝의 공백이 실수인지 통로로 된 열인지 알 수 없습니다. 공백을 지우거나 통로를 점(.)으로 적으세요.
maze-wrong-size = "{ $text }" 줄이 미로의 크기({ $rows }×{ $cols })와 맞지 않습니다. 빠진 행이 없는지 살펴보거나 이 줄을 지우세요.
maze-wrong-count = "{ $text }" 줄이 파일에 있는 미로의 수({ $count }개)와 맞지 않습니다. 이 머리글 줄을 고치거나 지우세요.
maze-size-or-end = 머리글 "{ $text }" 줄이 미로의 크기({ $rows }×{ $cols })와 맞지 않습니다. 이 줄을 고치거나 지우세요. 시작이나 출구의 좌표라면 --start 행,열과 --exit 행,열을 지정하세요.
    .page = 머리글 "{ $text }" 줄이 미로의 크기({ $rows }×{ $cols })와 맞지 않습니다. 이 줄을 고치거나 지우세요. 시작이나 출구의 좌표라면 “{ app-tool-start }” 칸과 “{ app-tool-exit }” 칸에 행,열을 적으세요.
maze-odd-header = 이 줄은 미로의 행도, 크기도 아닙니다. 머리글이라면 지우거나 앞에 "title:"을 붙이세요.
maze-several = 파일에 미로가 { $count }개 있고, 두 번째 미로가 여기서 시작합니다. --case에 1부터 { $count }까지의 번호를 지정하세요. 미로가 하나라면 중간에 낀 줄을 지우세요.
    .page = 파일에 미로가 { $count }개 있고, 두 번째 미로가 여기서 시작합니다. 1부터 { $count }까지 중 하나를 고르세요. 미로가 하나라면 중간에 낀 줄을 지우세요.
maze-no-such-case = 이 파일에 { $case }번 미로는 없습니다. --case에 1부터 { $count }까지의 번호를 지정하세요.
    .page = 이 파일에 { $case }번 미로는 없습니다. “{ app-case }” 칸에 1부터 { $count }까지의 번호를 적으세요.
maze-two-starts = 시작 표시가 또 있습니다. 첫 번째는 { $line }번째 줄 { $column }번째 글자입니다. 하나를 지우거나 --start 행,열로 고르세요. 이 기호가 벽이라면 --wall로 지정하세요.
    .page = 시작 표시가 또 있습니다. 첫 번째는 { $line }번째 줄 { $column }번째 글자입니다. 하나를 지우거나 “{ app-tool-start }” 칸에 행,열을 적으세요. 이 기호가 벽이라면 “{ app-tool-wall }” 칸에 적으세요.
maze-two-start-lines = "start:" 줄이 두 번 나옵니다. 하나를 지우세요.
maze-doubtful-exit = "{ $symbol }" 기호가 시작이나 출구 표시인지, 벽이나 통로인지 알 수 없습니다. 출구는 --exit로, 벽은 --wall로 지정하세요.
    .page = "{ $symbol }" 기호가 시작이나 출구 표시인지, 벽이나 통로인지 알 수 없습니다. “{ app-tool-exit }” 칸과 “{ app-tool-wall }” 칸을 채우세요.
maze-bare-coordinates = 이 좌표가 행,열인지 x,y인지, 시작인지 출구인지 알 수 없습니다. --start 행,열과 --exit 행,열을 지정하세요.
    .page = 이 좌표가 행,열인지 x,y인지, 시작인지 출구인지 알 수 없습니다. “{ app-tool-start }” 칸과 “{ app-tool-exit }” 칸에 행,열을 적으세요.
maze-lone-two = 3 없이 2만 있으면 그 칸이 시작인지 출구인지 알 수 없습니다. --start와 --exit를 지정하세요. 둘 중 하나에는 2를 써도 됩니다.
    .page = 3 없이 2만 있으면 그 칸이 시작인지 출구인지 알 수 없습니다. “{ app-tool-start }” 칸과 “{ app-tool-exit }” 칸을 채우세요. 둘 중 하나에는 2를 써도 됩니다.
maze-no-ends = 미로만 보고는 시작과 출구를 알 수 없습니다. --start 행,열과 --exit 행,열을 지정하거나 S와 E로 표시하세요.
    .page = 미로만 보고는 시작과 출구를 알 수 없습니다. “{ app-tool-start }” 칸과 “{ app-tool-exit }” 칸에 행,열을 적거나 S와 E로 표시하세요.
maze-which-wall = 0과 1 중 어느 쪽이 벽인지 알 수 없습니다. --wall 1이나 --wall 0을 지정하거나, 미로 위에 "wall: 1"이라고 적으세요.
    .page = 0과 1 중 어느 쪽이 벽인지 알 수 없습니다. 하나를 고르세요.
maze-start-on-border = "border"는 출구에만 쓸 수 있습니다. --start에는 위치나 기호를 지정하세요.
    .page = "border"는 출구에만 쓸 수 있습니다. “{ app-tool-start }” 칸에는 위치나 기호를 적으세요.
maze-closed-border = 가장자리에 출구가 될 통로가 없습니다. --exit 행,열을 지정하세요.
    .page = 가장자리에 출구가 될 통로가 없습니다. “{ app-tool-exit }” 칸에 행,열을 적으세요.
maze-exit-outside = 출구 { $exit } 칸이 { $rows }×{ $cols } 미로의 밖에 있습니다. --exit에는 행을 먼저, 0부터 세어 지정하세요.
    .page = 출구 { $exit } 칸이 { $rows }×{ $cols } 미로의 밖에 있습니다. “{ app-tool-exit }” 칸에는 행을 먼저, 0부터 세어 적으세요.
