## Worksheets and keys

sheet-title = 실습지
sheet-name = 이름:
sheet-label = 실습지 { $id }
sheet-key-label = 실습지 { $id } 정답
sheet-titled-label = { $title } ({ $id })
sheet-titled-key-label = { $title } ({ $id }) 정답
sheet-maze = 미로
sheet-reading = 미로는 { $rows }행 { $cols }열입니다. 시작은 { $start } 칸, 출구는 { $exits } 칸입니다. { $axes } 위쪽이 북쪽입니다.
sheet-key-picture = 어두운 칸은 벽, S는 시작, E는 출구입니다.
sheet-key-text = `#` 기호는 벽, `.` 기호는 통로, `S`는 시작, `E`는 출구입니다.
sheet-start = 처음 몇 단계
sheet-answer = 정답
table-caller = 호출자
table-direction = 방향
table-outcome = 판정
table-returns = 반환값
outcome-outside = 범위 밖
outcome-wall = 벽
outcome-visited = 방문함
outcome-exit = 출구
outcome-explore = 탐색
outcome-refused = 진입 불가

exercise-table = 추적표 완성하기
exercise-stack = 스택 그리기
exercise-backtrack = 백트래킹 설명하기
exercise-grid = 탐색이 끝난 미로 표시하기
exercise-order = 순서 바꿔 보기
exercise-bug = 버그 찾기
exercise-wall = 벽 하나 더하기
ask-table = `find` 호출마다 한 줄씩, 호출되는 순서대로 적으세요. '호출자'에는 호출자의 번호를, '방향'에는 N(북), E(동), S(남), W(서)를 적습니다. 탐색하는 호출의 반환값은 그 호출이 반환할 때 돌아와서 채우세요.
ask-table-on-entry = '판정'은 범위 밖, 벽, 방문함, 출구, 탐색 중 하나입니다. 표의 줄은 넉넉합니다. 미로에 표시해 가며 풀어도 됩니다.
ask-table-before-call = 진입 불가 칸은 호출도, 기록도 하지 않으므로 '판정'은 탐색이나 출구입니다. 표의 줄은 넉넉합니다. 미로에 표시해 가며 풀어도 됩니다.
ask-stack = 호출에는 일어난 순서대로 1부터 번호를 붙입니다. { $n }번 호출이 시작되는 순간의 호출 스택을 그리세요. 프레임마다 (x, y)를 적으세요.
ask-backtrack = 처음 백트래킹하는 호출을 찾아, 각 방향이 왜 실패했는지, 현재 칸에 어떤 표시를 남기는지, 어느 호출이 false를 받는지, 그 호출은 다음에 무엇을 하는지 설명하세요.
ask-grid = 탐색이 끝났을 때의 미로를 나타내세요. 경로로 표시된 칸에는 ○, 막다른 칸(BLOCKED)에는 ✕ 표시를 하고, 한 번도 탐색하지 않은 칸은 비워 두세요.
ask-grid-unmark = 탐색이 끝났을 때의 미로를 나타내세요. 경로 표시가 남은 칸에는 ○ 표시를 하고 나머지는 비워 두세요.
ask-order = 재귀 호출을 { $order } 순서({ $dirs })로 바꾸면 호출 횟수가 늘어날지 줄어들지 예측하세요. 처음으로 다른 길을 택하는 칸은 어디인가요? 그 선택이 왜 호출 횟수를 바꾸는지도 쓰세요.
ask-bug = 아래 코드는 작성 방식과 방향 순서가 다르지만 이는 잘못이 아닙니다. 버그는 따로 하나 있습니다. 그 자리를 표시하고, 고치는 방법과 이 코드가 내 미로에서 어떻게 동작하는지 쓰세요.
ask-wall-fewest = 시작과 출구를 뺀 통로 한 칸을 벽으로 바꾸세요. 실습지의 첫 번째 코드가 전과 같은 답을 내면서 호출은 가장 적어야 합니다. 어느 칸이고, 그 이유는 무엇인가요?
ask-wall-false = 시작과 출구를 뺀 통로 한 칸을 벽으로 바꾸세요. 실습지의 첫 번째 코드가 false를 반환하되 호출은 가장 많아야 합니다. 어느 칸이고, 그 이유는 무엇인가요?
answer-stack = 스택의 맨 위부터:
answer-running = { $who }: 방금 시작함
answer-waiting = { $who }: { $dir }의 결과를 기다림
answer-grid = 막다른 칸(BLOCKED)은 2, 경로는 3으로 한 행씩 적으면: { $rows }
answer-mend-result-dropped = 재귀 호출이 true를 반환하면 곧바로 true를 반환하도록 고칩니다.
answer-mend-visited = 첫 재귀 호출 바로 앞에서 칸을 경로로 표시하도록 고칩니다.
answer-mend-no-backtrack = 재귀 호출의 결과가 true일 때만 반환하도록 고칩니다.
answer-mend-bounds = 칸의 값을 읽기 전에 범위부터 검사하도록 고칩니다.
answer-mend-through-wall = 범위 검사 바로 뒤에서 벽을 진입 불가로 처리하도록 고칩니다.
answer-mend-exit-test = 방향을 시도하기 전에, 출구이면 true를 반환하도록 고칩니다.
answer-fewer = 호출이 줄어듭니다.
answer-more = 호출이 늘어납니다.
answer-wall = { $count ->
    [1] { $cells } 칸입니다.
   *[other] { $cells } 중 어느 칸이든 됩니다.
    } 전에 탐색하던 구역이 막혀, 호출은 { $before }회에서 { $calls }회가 됩니다.

## The command

handout-done = 실습지 { $count }부를 { $students } 폴더에 만들었습니다. 정답, 미로, assignment.toml 파일은 { $teacher } 폴더에 있습니다.
handout-not-set = 실습지 { $count }부에서는 "{ $name }" 문제를 뺐습니다. 그 미로에서는 답이 없거나 너무 깁니다.
handout-assignment-comment = 채점 방법: mazetrace grade 답안 --assignment 이-파일
handout-needs-correct-solver = 실습지는 첫 경로에서 멈추는 올바른 코드만 다룹니다. --solver, --mistake, --goal, --max-calls 옵션을 빼세요. 실수는 수업 파일의 블록으로 따로 보여 줄 수 있습니다.
handout-needs-answer = 이 미로에서는 코드가 호출 한도 안에 끝나지 않습니다. 더 작은 미로나 --marks keep을 쓰세요.
    .page = 이 미로에서는 코드가 호출 한도 안에 끝나지 않습니다. 더 작은 미로를 쓰세요.
handout-maze-too-large = 종이에 싣는 미로는 { $limit }행 { $limit }열까지입니다. 더 작은 미로를 쓰세요.
handout-maze-and-recipe = 미로를 지정했으므로 새 미로에 관한 옵션은 쓸 수 없습니다. 둘 중 하나를 빼세요.
handout-too-few-mazes = 조건에 맞는 서로 다른 미로가 { $count }개뿐이어서 학생 수보다 적습니다. --size를 키우거나 --calls의 범위를 넓히세요.
    .page = 서로 다른 미로를 { $count }개만 만들 수 있어 학생 수보다 적습니다. 학생을 나누어 따로 만드세요.
too-many-students = 학생은 { $limit }명까지 다룰 수 있습니다.
pdf-no-browser = PDF를 만들려면 Chrome, Chromium, Edge 중 하나가 필요한데 찾지 못했습니다. 하나를 설치하거나 --browser로 지정하세요. --format html로 만들어 브라우저에서 인쇄해도 됩니다.
pdf-no-anchors = PDF에서 학생별 실습지를 구분할 수 없습니다. handout.html에서 각 실습지의 id로 가는 링크를 지우지 마세요.
pdf-failed = { $browser } 브라우저가 PDF를 만들지 못했습니다({ $cause }). --browser로 다른 브라우저를 지정하거나, --format html로 만들어 브라우저에서 인쇄하세요.

## Lessons

lesson-unknown-block = 블록의 종류를 알 수 없습니다: "{ $name }". maze, code, start, tree, explain, compare, key 중 하나나 "exercise 이름"으로 시작하세요.
lesson-unknown-setting = 이 블록에는 "{ $name }" 설정이 없습니다. 쓸 수 있는 설정: { $allowed }.
lesson-no-settings = 설정을 받지 않는 블록에 "{ $name }" 줄이 있습니다. 블록 하나에는 한 가지만 넣으세요.
lesson-bad-value = 여기에 쓸 수 없는 값입니다: "{ $value }". 쓸 수 있는 값: { $allowed }.
lesson-misspelt-fence = "mazetrace"의 오타로 보입니다: "{ $name }". 고치지 않으면 블록의 내용이 그대로 인쇄됩니다.
lesson-unclosed-block = 이 블록이 닫히지 않았습니다. 백틱 세 개로 된 줄로 끝내세요.
lesson-key-two-ends = 이 줄이 key 블록의 끝인지, { $line }번째 줄까지 이어지는 코드의 시작인지 알 수 없어 정답이 학생용 실습지에 인쇄될 수 있습니다. key 블록을 백틱 { $count }개로 열고 닫으세요.
lesson-block-as-text = 이 블록은 학생용 실습지에 그대로 인쇄됩니다. 위에 닫지 않은 코드 블록이 있으면 닫고, 앞에 빈 줄을 넣은 뒤, 백틱 세 개와 "mazetrace"만 있는 줄로 시작하세요.
lesson-nested-block = mazetrace 블록은 목록이나 인용문 안에 둘 수 없습니다. 들여쓰기 없이 시작하세요.
lesson-gives-away = 이 블록은 문제의 답을 드러냅니다. "maze: 이름"을 넣어 다른 미로를 보여 주거나, "key: yes"를 넣어 정답지에만 실으세요.
lesson-lacks-exercise = 수업 파일에 "{ $name }" 문제가 없습니다. 블록을 추가하거나 --exercises에서 빼세요.
lesson-picture = "{ $name }" 그림을 실습지에 넣을 수 없습니다. 수업 파일 옆에 PNG, JPEG, GIF, WebP, SVG 중 하나로 저장하세요.
lesson-uses = { $cause }

## What --force did with the files that were there

output-removed = 이전에 만든 파일 { $count }개를 { $folder } 폴더에서 지웠습니다: { $files }
output-kept-edited = 직접 고친 파일 { $count }개를 { $folder } 폴더로 옮겼습니다. 고친 내용은 더 이상 적용되지 않습니다: { $files }
output-kept-unknown = 직접 고쳤을 수도 있는 기존 파일 { $count }개를 { $folder } 폴더로 옮겼습니다: { $files }
