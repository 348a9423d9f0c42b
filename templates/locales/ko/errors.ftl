## Why a command could not proceed. Each names the cause and the remedy.

error = 오류
at-line = { $line }번째 줄
at-column = { $line }번째 줄 { $column }번째 글자

## Files

file-missing = 파일이 없습니다. 이름과 폴더를 확인하세요.
file-is-folder = 파일이 아니라 폴더입니다. 폴더 안의 파일을 지정하세요.
no-file-matches = 이 이름에 맞는 파일이 없습니다. 폴더와 확장자를 확인하세요.
file-too-large = 파일 크기가 한도({ $limit } MiB)를 넘습니다.
file-no-memory = 파일이 남은 메모리보다 큽니다.
cannot-read = 파일을 읽을 수 없습니다({ $cause }). 파일을 열 권한이 있는지 확인하세요.
cannot-write = 결과를 쓸 수 없습니다({ $cause }). 폴더가 있는지, 쓰기 권한이 있는지, 디스크에 여유가 있는지 확인하세요.
pipe-closed = 출력을 읽던 프로그램이 종료되었습니다.
not-utf8 = 이 자리의 글자가 깨져 있습니다. 다시 입력한 뒤 파일을 UTF-8로(엑셀에서는 "CSV UTF-8") 저장하세요.
output-is-input = 입력 파일이므로 덮어쓰지 않습니다. -o에 다른 이름을 지정하세요.
output-exists = 이미 있습니다. 다른 이름을 고르거나, 덮어쓰려면 --force를 붙이세요.
output-read-only = 읽기 전용 파일이므로 덮어쓰거나 지우지 않습니다. 다른 이름을 고르거나 읽기 전용 설정을 해제하세요.
output-not-folder = 폴더가 아니어서 그 안에 파일을 만들 수 없습니다. 다른 이름을 고르세요.
output-twice = 이 명령의 두 출력이 같은 이름을 쓰게 됩니다. -o 또는 --feedback 옵션에 다른 이름을 지정하세요.
output-other-run = 방금 다른 mazetrace 명령이 이 폴더에 파일을 만들어서 이번에는 아무것도 쓰지 않았습니다. 다른 폴더를 고르거나, 그 파일들을 덮어쓰려면 다시 실행하세요.
output-unknown-kind = 이 명령은 .{ $extension } 파일을 만들 수 없습니다. { $formats } 중 하나를 쓰거나 --format을 지정하세요.

## Options

bad-position = 위치로 읽을 수 없습니다: "{ $text }". 0,3처럼 행과 열을 쉼표로 구분해 적으세요.
bad-order = 방향 순서로 읽을 수 없습니다: "{ $text }". NESW나 SE처럼 N, E, S, W(또는 U, R, D, L)를 한 번씩만 쓰세요.
bad-budget = 호출 횟수는 1 이상 { $limit } 이하여야 합니다.
mistake-needs-directions = --mistake { $mistake } 옵션을 쓰려면 --order에 방향이 둘 이상 있어야 합니다.
    .page = 이 실수를 보려면 방향 순서에 방향이 둘 이상 있어야 합니다.
mistake-needs-classic = exit-first 코드는 칸의 값으로 출구를 알아보므로 벽을 출구로 착각할 수 없습니다. --solver classic을 쓰세요.
    .page = exit-first 코드는 칸의 값으로 출구를 알아보므로 벽을 출구로 착각할 수 없습니다. “{ app-style }” 메뉴에서 범위 검사를 가장 먼저 하게 바꾸세요.
no-such-call = { $call }번 호출은 없습니다. 이 실행의 호출은 모두 { $calls }회입니다. --focus에는 트리에 있는 호출 번호를 지정하세요.
no-such-step = { $step }단계는 없습니다. 이 실행은 0단계부터 { $steps }단계까지입니다. --step에 그 안의 수나 "end"를 지정하세요.
no-such-backtrack = { $number }번째 백트래킹은 없습니다. 이 실행의 백트래킹은 모두 { $count }회입니다.
option-needs-format = { $option } 옵션은 { $formats } 형식에서만 쓸 수 있습니다. --format을 지정하거나 옵션을 빼세요.

## Saved traces

trace-not-a-trace = 저장된 추적 파일이 아닙니다. 이렇게 만들 수 있습니다: mazetrace trace MAZE -o trace.json
    .page = mazetrace가 저장한 실행 기록이 아닙니다. 실행 기록은 이 명령으로 만듭니다: mazetrace record FILE -o run.json
trace-newer = 이 추적 파일의 형식 버전은 { $version }인데, 지금의 mazetrace는 { $known }까지만 읽습니다. mazetrace를 업데이트하세요.
trace-partial = 보기 옵션을 붙여 저장한 파일이라 빠진 호출이 있습니다. 보기 옵션 없이 다시 저장하세요.
trace-unreadable = 추적 파일이 손상되었습니다({ $cause }). "mazetrace trace"로 다시 저장하세요.
trace-contradiction = 추적 파일이 손상되었습니다. "{ $field }" 항목이 나머지 내용과 맞지 않습니다. "mazetrace trace"로 다시 저장하세요.
trace-bad-frame = 추적 파일이 손상되었습니다. { $call }번 호출이 미로나 앞선 호출과 맞지 않습니다. "mazetrace trace"로 다시 저장하세요.

## Templates

templates-none = 이 폴더에는 템플릿을 대신할 파일이 없습니다. "mazetrace templates DIR"로 기본 템플릿을 꺼낼 수 있습니다.
template-broken = 템플릿에 오류가 있습니다. 고치거나, 파일을 지워 기본 템플릿을 쓰세요. { $cause }
