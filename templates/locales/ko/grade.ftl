## Verdicts and feedback

verdict-correct = 정답
verdict-wrong = 오답
verdict-ungraded = 채점 보류
headline-correct = 정답입니다: { $score }.
headline-wrong = 틀린 곳이 있습니다: { $score }.
headline-ungraded = 채점하지 못했습니다. 0점이라는 뜻은 아닙니다.
feedback-title = 피드백
feedback-reading = 답안을 읽은 방식
feedback-first = 첫 번째 실수: { $name } ({ $id })
feedback-should = 올바른 진행: { $should }
feedback-one-idea = 틀린 곳은 모두 이 한 가지 오해에서 나왔습니다.
feedback-hint = 힌트: { $hint }
feedback-others = 그 밖의 실수
feedback-more = 외 { $count }건
feedback-moment = 그 순간의 미로
feedback-just-before = 그 직전의 미로
feedback-right-end = 탐색이 끝난 미로
feedback-failing-maze = 문제가 드러나는 간단한 미로
feedback-cell-exit = { $cell } 칸은 출구이고, 이 칸의 호출이 경로로 표시합니다.
feedback-cell-unexplored = { $cell } 칸은 어떤 호출도 탐색하지 않으므로 표시가 없고 경로에도 들지 않습니다.
feedback-cell-closed = { $cell } 칸은 벽이거나 미로 밖이므로 어떤 호출도 표시하지 않습니다.
feedback-line = { $line }번째 줄:
feedback-own-calls = 제출한 프로그램의 호출 (> 표시가 달라지는 곳):
feedback-last-calls = 제출한 프로그램의 마지막 호출들:
feedback-right-calls = 올바른 풀이의 호출:
feedback-command = 전체 실행을 보려면:
style-mixed = 일부는 호출 전에 검사
read-calls = 호출 목록으로 읽었습니다. 호출 { $calls }개 중 판정이 적힌 것은 { $outcomes }개, 반환값이 적힌 것은 { $values }개입니다.
read-grid = 탐색이 끝난 미로로 읽었습니다.
read-path = { $count }칸짜리 경로로 읽었습니다.
read-moves = { $count }걸음짜리 경로로 읽었습니다.
read-no-path = 경로가 없다는 답으로 읽었습니다.
read-passed-over = 다음 줄에는 칸이 나오지만 호출로 읽지 않았습니다: { $lines }.
read-other-file = { $file } 파일에서는 답을 읽지 못했습니다.

## What a student did. None of these tells what they should have done.

slip-skipped = 답안에서 { $cell } 칸의 { $n }번 호출 앞에 빠진 호출이 있습니다.
slip-extra = 답안에서 { $cell } 칸의 { $n }번 호출은 이 시점에 일어나지 않습니다.
slip-cell = 답안의 { $n }번 호출은 엉뚱한 { $cell } 칸으로 갑니다.
slip-outcome = 답안에서 { $cell } 칸의 { $n }번 호출은 판정이 틀렸습니다.
slip-resume = 막다른 곳 다음에, 답안에서 { $cell } 칸의 { $n }번 호출이 엉뚱한 곳에서 이어집니다.
slip-explores = 답안의 { $n }번 호출은 { $cell } 칸에서 탐색을 이어 갑니다.
slip-goes-on = 답안은 { $cell } 칸의 { $n }번 호출 뒤에도 탐색을 계속합니다.
slip-turns-down = 답안의 { $n }번 호출은 { $cell } 칸을 걸러 냅니다.
slip-stops = 답안은 { $cell } 칸의 { $n }번 호출에서 true로 끝납니다.
slip-gives-up = 답안은 첫 막다른 곳에서 탐색을 포기합니다. 마지막 호출은 { $cell } 칸입니다.
slip-ends = 답안은 { $cell } 칸의 호출에서 멈추지만, 탐색은 아직 끝나지 않았습니다.
slip-value = 답안에서 { $cell } 칸의 { $n }번 호출은 반환값이 틀렸습니다.
slip-caller = 답안에서 { $cell } 칸의 { $n }번 호출은 부른 호출의 번호가 틀렸습니다.
slip-direction = 답안에서 { $cell } 칸의 { $n }번 호출은 방향이 틀렸습니다.
slip-result = 적은 결과가 호출 목록과 맞지 않습니다.
slip-other-order = 호출이 과제에서 정한 순서가 아닌 { $order } 순서를 따릅니다.
slip-other-checks = 칸을 검사하는 위치(호출 전인지, 호출에 들어와서인지)가 과제에서 정한 것과 다릅니다.
slip-other-axes = 좌표의 행과 열이 서로 바뀌었습니다.
slip-other-marks = 막다른 곳의 표시를 다루는 방식이 과제에서 정한 것과 다릅니다.
slip-no-calls = 과제는 모든 호출을 요구하는데, 답안에 호출 목록이 없습니다.
slip-no-grid = 과제는 탐색이 끝난 미로를 요구하는데, 답안에 없습니다.
slip-no-outcome = 과제는 호출마다 판정을 요구합니다. 처음으로 판정이 빠진 곳은 { $cell } 칸의 { $n }번 호출입니다.
slip-no-value = 과제는 호출마다 반환값을 요구합니다. 처음으로 반환값이 빠진 곳은 { $cell } 칸의 { $n }번 호출입니다.
slip-no-answer = { $name } 미로의 답이 없습니다.
slip-mark = { $cell } 칸에 적은 값({ $digit })이 틀렸습니다.
slip-path = 경로의 { $n }번째 칸인 { $cell } 칸은 풀이의 경로와 다릅니다.
slip-path-closed = 경로의 { $n }번째 칸인 { $cell } 칸은 벽이거나 미로 밖입니다.
slip-path-ends = 경로가 { $cell } 칸에서 끊깁니다.
slip-no-path = 경로가 없다는 답은 틀렸습니다.

## Each mistake's name, and one hint

name-bounds = 범위 검사
name-visited = 표시된 칸에 다시 들어감
name-through-wall = 벽을 뚫고 감
name-exit-before-wall = 벽을 출구로 여김
name-exit-test = 출구 검사
name-result-dropped = true를 전달하지 않음
name-no-backtrack = 막다른 곳에서 포기함
name-missing-direction = 시도하지 않는 방향이 있음
name-always-false = 모든 칸을 걸러 냄
name-wrong-start = 시작 칸이 틀림
name-wrong-step = 엉뚱한 칸으로 이동
name-no-unmark = 표시를 지우지 않음
name-wrong-order = 다른 방향 순서
name-skipped-call = 빠진 호출
name-extra-call = 불필요한 호출
name-wrong-outcome = 틀린 판정
name-wrong-return = 틀린 반환값
name-wrong-resume = 엉뚱한 호출에서 이어 감
name-incomplete = 끝내지 않은 답안
name-wrong-mark = 미로의 표시가 틀림
name-wrong-path = 경로의 칸이 틀림
name-unknown = 틀린 답
hint-bounds = 행과 열의 번호는 0부터 개수보다 하나 작은 수까지입니다. 칸의 값을 읽기 전에 네 변을 모두 검사하세요.
hint-visited = 재귀 호출을 하기 전에 칸을 표시하고, 표시된 칸에 온 호출은 곧바로 false를 반환합니다.
hint-through-wall = 벽에 온 호출은 곧바로 false를 반환합니다. 표시도, 호출도 하지 않습니다.
hint-exit-before-wall = 출구 자리가 벽일 수도 있습니다. 출구보다 벽을 먼저 검사하세요.
hint-exit-test = 스스로 true를 반환하는 것은 출구에 온 호출뿐입니다. 출구가 어느 칸이고 어디서 검사하는지 확인하세요.
hint-result-dropped = 재귀 호출이 true를 반환하면, 부른 쪽도 곧바로 true를 반환해야 합니다.
hint-no-backtrack = 한 방향에서 false가 와도 그 방향만 안 되는 것입니다. 부른 쪽은 다음 방향을 시도합니다.
hint-missing-direction = 출구에서 잠시 멀어져야 하는 길도 있습니다. 호출마다 몇 방향을 시도하는지 세어 보세요.
hint-always-false = 첫 검사에 빈 칸을 넣어 직접 따져 보세요. "아니다" 조건 둘을 "또는"으로 묶으면 둘 중 하나는 언제나 참입니다.
hint-wrong-start = 행과 열은 0부터 세고, 첫 호출은 시작 칸에서 합니다.
hint-wrong-step = 재귀 호출은 부른 쪽 칸의 좌표 하나만 1만큼 바꿉니다.
hint-no-unmark = 모든 경로를 찾으려면, 다른 경로가 그 칸을 쓸 수 있도록 반환하기 전에 표시를 지워야 합니다.
hint-wrong-order = 모든 호출은 코드에 적힌 줄의 순서대로 방향을 시도합니다.
hint-skipped-call = 기다리는 호출의 코드를 한 줄씩 따라가 보세요. 갈 수 없는 방향도 시도는 합니다.
hint-extra-call = 호출은 각 방향을 한 번씩만 시도하고, true를 받으면 더는 시도하지 않습니다.
hint-wrong-outcome = 코드에 적힌 순서대로 검사하고, 그 순간에 남아 있는 표시를 기준으로 판정하세요.
hint-wrong-return = 호출이 true를 반환하는 것은 출구에 있거나, 자신이 부른 호출이 true를 반환했을 때뿐입니다.
hint-wrong-resume = false는 이 호출을 부른 호출에게 갑니다. 그 호출은 처음부터 다시 시작하지 않고 다음 방향부터 이어 갑니다.
hint-incomplete = 첫 호출이 반환해야 추적이 끝납니다. 과제에서 요구한 것을 모두 적었는지도 확인하세요.
hint-wrong-mark = 호출이 true를 반환한 칸은 3, 탐색했다가 false를 반환한 칸은 2이고, 나머지는 그대로입니다.
hint-wrong-path = 경로는 출구에 도착한 순간에 기다리고 있는 호출들의 칸입니다. 가장 짧은 길이 아닐 수도 있습니다.
hint-unknown = 이 미로를 손으로 따라가면서 프로그램의 호출과 하나씩 비교해 보세요.

## The class

class-title = 채점 결과
class-summary = 정답 { $correct }명, 오답 { $wrong }명, 채점 보류 { $ungraded }명.
class-causes = 첫 번째 실수: { $list }.
class-misconceptions = 자주 나온 오해
class-misconception = { $name }: { $count }명
class-students = 학생별 결과
class-unmatched = 명단에서 찾지 못한 제출물({ $count }건): { $list }
class-duplicates = 답안을 여러 개 낸 학생({ $count }명): { $list }
class-missing = 미제출({ $count }명): { $list }
column-student = 학생
column-verdict = 판정
column-score = 점수
csv-student = 학번
csv-name = 이름
csv-verdict = 판정
csv-score = 득점률
csv-points = 점수
csv-mistake = 실수
csv-note = 비고
csv-file = 파일
note-late = 지각 제출
note-no-calls = 호출 목록 없음(필수 항목으로 정하지 않음)
note-duplicate = 답안이 여러 개여서 가장 높은 점수를 반영
note-other-maze = { $student } 학생의 미로에서는 맞는 답안
feedback-done = 피드백을 { $folder } 폴더에 만들었습니다.
init-done = { $folder } 폴더에 만든 파일: { $files }

## Why something is not graded

submission-link = 파일이 아니라 링크나 장치여서 열지 않았습니다.
archive-damaged = 압축 파일을 읽을 수 없습니다({ $cause }). 암호 없이 다시 압축하세요.
archive-too-deep = 압축 파일이 { $limit }겹 넘게 중첩되어 있습니다.
too-many-files = 파일 수가 한도({ $limit }개)를 넘습니다.
grade-needs-maze = 손으로 쓴 답안을 채점하려면 미로가 필요합니다. --maze나 --assignment를 지정하세요.
grade-unmatched = 명단의 누구 것인지 몰라 어느 미로로 채점할지 알 수 없습니다. 파일 이름을 학번으로 바꾸거나, 그 학생의 aliases에 이 이름을 추가하세요.
grader-fault = 이 제출물을 처리하다가 mazetrace에 오류가 났습니다. 직접 채점하고, 오류를 알려 주세요.
grade-nothing = 제출물이 없습니다.
grade-needs-correct-solver = 답안은 올바른 풀이를 기준으로 채점합니다. --solver exit-first, --mistake, --max-calls 옵션을 빼세요.

## Assignments and gradebooks

assignment-invalid = 과제 파일을 읽을 수 없습니다({ $cause }). "mazetrace init DIR"로 모든 키가 담긴 예시를 만들 수 있습니다.
assignment-newer = 이 과제 파일의 형식 버전은 { $version }인데, 지금의 mazetrace는 { $known }까지만 읽습니다. mazetrace를 업데이트하세요.
assignment-not-positive = points와 모든 weights 값은 0보다 커야 합니다.
gradebook-not-csv = 성적표는 CSV 파일이어야 합니다. CSV로 다시 내보내세요.
gradebook-column = 어느 열에 점수를 넣을지 알 수 없습니다. --column으로 지정하세요: { $columns }
gradebook-points = 성적표에 만점이 적혀 있지 않습니다. --points를 지정하세요.
gradebook-no-row = { $student } 학생의 행을 하나로 정할 수 없어 성적표에 점수를 넣지 않았습니다.
gradebook-excused = { $student } 학생은 면제 처리되어 있어 성적표에 점수를 넣지 않았습니다.
gradebook-done = { $file } 파일에 { $count }명의 점수를 넣었습니다.
