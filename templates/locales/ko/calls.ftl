## The calls of any function. A line of 0 is one that is not known.

calls-title = { $file }: { $functions } 함수의 호출
calls-counts = 호출 { $calls }회, 최대 깊이 { $depth }.
calls-findings = 실행 요약
calls-code = 프로그램
calls-output = 출력
calls-state = 데이터와 출력
calls-named = { $call } 호출({ $n }번)
calls-is-true = { $test } 조건이 참
calls-is-false = { $test } 조건이 거짓
calls-raised = 예외로 끝남
calls-prints = 출력: “{ $text }”
calls-same-as = { $n }번 호출과 같음
calls-note-line = { $line }번째 줄
calls-note-test = { $line }번째 줄: { $outcome }

calls-step-none = 아직 호출이 없습니다.
calls-step-first = 프로그램이 { $call } 함수를 호출합니다({ $n }번 호출).
calls-step-begins = { $caller }번 호출이 { $line ->
    [0] {""}
   *[other] { $line }번째 줄에서{" "}
    }{ $call } 함수를 호출하고({ $n }번 호출) 기다립니다.
calls-step-because = { $line }번째 줄의 { $outcome }입니다.
calls-step-gives = { $call } 호출({ $n }번)이 { $line ->
    [0] {""}
   *[other] { $line }번째 줄에서{" "}
    }끝납니다. 반환값은 { $value }입니다.
calls-step-ends = { $call } 호출({ $n }번)이 { $line ->
    [0] {""}
   *[other] { $line }번째 줄에서{" "}
    }반환합니다.
calls-step-raises = { $call } 호출({ $n }번)이 { $line ->
    [0] {""}
   *[other] { $line }번째 줄에서{" "}
    }예외로 끝납니다.
calls-step-crash = { $line ->
    [0] {""}
   *[other] { $line }번째 줄에서{" "}
    }오류가 나서 프로그램이 멈춥니다.
calls-step-resumes = { $caller }번 호출이 이어서 실행됩니다.
calls-predict = { $call } 호출({ $n }번)은 무엇을 반환할까요?
calls-predict-on = 다음 반환값으로 가기

calls-result-value = { $call } 호출의 반환값은 { $value }입니다.
calls-result-none = { $call } 호출은 값 없이 반환합니다.
calls-result-raised = { $call } 호출은 예외로 끝나고, 프로그램은 계속됩니다.
calls-result-several = 프로그램이 재귀를 { $count }번 시작합니다.
calls-result-crash = 프로그램이 { $who }{ $line ->
    [0] {""}
   *[other] 의 { $line }번째 줄
    }에서 오류로 중단됩니다.
calls-result-crash-outside = 이 호출들이 끝난 뒤, 재귀 바깥{ $line ->
    [0] {""}
   *[other] 의 { $line }번째 줄
    }에서 프로그램이 오류로 중단됩니다.
calls-result-exit = 프로그램이 { $who }에서 스스로 종료합니다. 기다리던 호출은 반환하지 못합니다.
calls-result-runaway = 깊이 { $depth }에서 재귀를 중단했습니다. 앞부분의 호출만 보여 주고 셉니다.
calls-result-calls = 호출 { $calls }회에서 실행을 중단했습니다. 이 한도는 `--max-calls` 옵션으로 정합니다.
    .page = 호출 { $calls }회에서 실행을 중단했습니다.
calls-result-limit = 시간이나 출력의 한도에 이르러 실행을 중단했습니다. 마지막 호출들은 빠져 있을 수 있습니다.
calls-result-too-deep = 끝을 향해 가는 재귀이지만 따라갈 수 있는 깊이를 넘습니다. 깊이 { $depth }에서 중단했고, 앞부분의 호출만 보여 주고 셉니다.
calls-result-long-loop = { $line }번째 줄의 반복문이 수천 번 넘게 돌아 실행을 중단했습니다. 그대로 실행해도 주어진 시간 안에 끝나지 않았습니다.
calls-result-endless = 그 반복문에서 실행을 중단했습니다. 앞부분만 보여 주고 셉니다.
calls-plain-prints = 그대로 실행하면 출력이 다릅니다: { $text }.
calls-plain-prints-less = 그대로 실행하면 출력이 더 짧습니다.
calls-locals-stopped = 변수는 { $step }단계까지만 따라갔습니다.
calls-no-locals = 이 기록에는 변수가 없습니다.
calls-error = 오류 메시지: { $error }
calls-overflow = 그대로 실행하면 호출이 스택의 한도보다 깊어져 { $error } 오류로 멈춥니다. 여기서는 스택을 늘려 실행했습니다.
calls-cycle = 호출이 제자리를 돕니다: { $calls }. { $again }번 호출의 인수는 아직 기다리고 있는 { $first }번 호출과 같습니다.
calls-drift = 호출할 때마다 { $name } 값이 { $first }, … 순으로 바뀌어 { $last }까지 왔습니다.
calls-drift-by = 호출할 때마다 { $name } 값이 { $by }씩 바뀝니다. { $first }, … 순으로 { $last }까지 왔습니다.
calls-unmet = 기다리는 호출은 모두 { $line }번째 줄에 이르렀을 때 { $outcome }이었습니다. 그래서 이 검사로 재귀가 멈추지 못했습니다.
calls-untested = 재귀 호출 앞에 아무 검사도 없습니다. 재귀를 멈출 기저 조건이 없습니다.
calls-base-test = { $count ->
    [1] { $who }은 { $line }번째 줄의 { $outcome }이어서 더 호출하지 않습니다.
   *[other] 호출 { $count }회는 { $line }번째 줄의 { $outcome }이어서 더 호출하지 않습니다. 그중 처음은 { $who }입니다.
    }
calls-base-line = { $count ->
    [1] { $who }은 더 호출하지 않고 { $line }번째 줄에서 끝납니다.
   *[other] 호출 { $count }회는 더 호출하지 않고 { $line }번째 줄에서 끝납니다. 그중 처음은 { $who }입니다.
    }
calls-deepest = 최대 깊이는 { $depth }이고, { $who }에서 처음 도달합니다. 그때 스택에 그만큼의 호출이 쌓여 있습니다.
calls-repeats = 호출 { $calls }회 중 { $count }회는 앞선 호출과 인수도 결과도 같습니다. 잦은 순서: { $items }.
calls-times = { $call } ({ $times }회)
calls-repeats-state = 다만 그때의 { $boards } 내용은 다를 수 있습니다.
calls-boards-stopped = 리스트와 격자가 너무 자주 바뀌어 { $step }단계까지만 따라갔습니다.

drawing-inside = +{ $count }
drawing-same-as = = { $n }번
drawing-cut = 트리의 처음 상자 { $shown }개만 그렸습니다.
drawing-no-base-cases = 더 호출하지 않는 호출은 생략했습니다.
drawing-no-rejected = 곧바로 진입 불가로 끝나는 시도는 생략했습니다.
look-recurs = 재귀 호출을 함
look-base-case = 더 호출하지 않음
look-repeats = 앞선 호출을 되풀이함
look-true = 참을 반환함
look-false = 거짓을 반환함
look-false-base-case = 더 호출하지 않고 거짓을 반환함
look-unfinished = 실행이 멈출 때까지 끝나지 않음
look-changed = 처음과 달라진 칸
key-numbers = 작은 숫자는 호출 순서입니다.
key-direction = 영문자는 호출자의 칸에서 본 방향입니다.
key-rejected = 진입 불가인 시도에는 방향과 이유만 적었습니다.
key-corridor = “…” 표시는 외길이고, 칸마다 호출이 하나씩 있습니다.
key-state = “{ $text }” 같은 줄은 호출이 시작될 때의 값입니다.
key-returns = → 뒤는 반환값입니다.
key-prints = { $text } 같은 줄은 그 호출이 처음 출력한 내용입니다.
key-inside = “{ drawing-inside }” 표시는 안쪽 호출 { $count }회를 뜻합니다.
key-same-as = “{ drawing-same-as }” 표시는 안쪽 호출이 { $n }번 호출과 같다는 뜻입니다.
key-plot = 아래 격자의 행은 리스트의 인덱스이고, 지금 유효한 선택만 표시합니다.
stack-key = 호출은 호출자 위에 쌓입니다.
stack-begins = 시작
stack-gives = 반환값: { $value }
stack-returns = 반환
stack-waits = { $line ->
    [0] 대기 중
   *[other] { $line }번째 줄에서 대기 중
    }
stack-tries = { $dir } 호출을 기다리는 중
stack-tests = { $dir } 검사 중

calls-none = { $name } 함수를 호출하지 않고 프로그램이 끝납니다. 보고 싶은 인수로 호출하는 코드를 넣거나 --first-call 옵션으로 지정하세요. 입력을 기다리는 프로그램이면 --stdin 옵션으로 입력을 주세요.
    .page = { $name } 함수를 호출하지 않고 프로그램이 끝납니다. 보고 싶은 인수로 호출하는 코드를 “{ app-first-call }” 칸에 적으세요. 입력을 기다리는 프로그램이면 “{ app-stdin }” 칸에 입력을 적으세요.
calls-no-recursion = 자기 자신을 호출하는 함수를 찾지 못해 추적할 재귀가 없습니다. 생성자와 Python, Java, C#의 람다는 추적하지 않습니다.
calls-not-traced = 재귀가 제너레이터나 람다, Python 코루틴 안에 있어 기록할 수 없습니다. 일반 함수로 고쳐 쓰세요.
calls-none-loop = 재귀 호출을 하기 전에 { $line }번째 줄의 반복문에서 빠져나오지 못합니다. 입력을 기다리는 프로그램이면 --stdin 옵션으로 입력을 주세요.
    .page = 재귀 호출을 하기 전에 { $line }번째 줄의 반복문에서 빠져나오지 못합니다. 입력을 기다리는 프로그램이면 “{ app-stdin }” 칸에 입력을 적으세요.
calls-none-time = 재귀 호출을 하지 않은 채, 주어진 시간 안에 프로그램이 끝나지 않았습니다.
calls-fails-unrecorded = 프로그램이 오류로 멈추고, 자기 자신을 호출하는 함수도 찾지 못했습니다.
calls-overlap = 여러 스레드(thread)나 async 함수, longjmp를 쓸 때처럼 재귀 호출이 서로 겹칩니다. 이런 실행은 트리 하나로 기록할 수 없습니다. 호출을 하나씩 차례로 하세요.
calls-input-chosen = 입력 { $count }개 중 다음 것을 씁니다: { $input }. --seed 값을 바꾸면 다른 입력을 고를 수 있습니다.
first-call-unknown = { $call } 코드는 이 프로그램의 함수를 호출하지 않습니다. --first-call 옵션에 "gcd(18, 12)"처럼 호출 전체를 적으세요.
    .page = { $call } 코드는 이 프로그램의 함수를 호출하지 않습니다. “{ app-first-call }” 칸에 gcd(18, 12)처럼 호출 전체를 적으세요.
first-call-misfit = --first-call 옵션으로 준 호출이 컴파일되지 않습니다. 프로그램 안에 쓸 때와 똑같이 적으세요.
    .page = “{ app-first-call }” 칸의 호출이 컴파일되지 않습니다. 프로그램 안에 쓸 때와 똑같이 적으세요.
bad-number-range = { $text } 값은 범위가 아닙니다. 작은 수를 먼저 쓰고, 두 수의 차이는 40억보다 작게 하세요.
tests-none = 1.in 같은 파일이 든 폴더가 아닙니다. --tests 옵션에 그런 파일이 든 폴더를 지정하세요.
    .page = 1.in 같은 파일이 없습니다. 그런 파일이 든 폴더나 zip 파일을 넣으세요.
show-not-a-name = "{ $name }" 값은 이름이 아닙니다. --show 옵션에 mid, node.val 같은 변수나 필드를 지정하세요.
    .page = "{ $name }" 값은 이름이 아닙니다. “{ app-shown }” 칸에 mid, node.val 같은 변수나 필드를 적으세요.
show-too-many = --show 옵션은 { $limit }번까지 쓸 수 있습니다.
    .page = “{ app-shown }” 칸에는 이름을 { $limit }개까지 적을 수 있습니다.
show-unknown = { $name } 값을 가진 호출이 없습니다. --show 옵션에 재귀 함수가 쓸 수 있는 변수나 전역 변수, 필드를 지정하세요.
    .page = { $name } 값을 가진 호출이 없습니다. “{ app-shown }” 칸에는 재귀 함수가 쓸 수 있는 변수나 전역 변수, 필드를 적으세요.
calls-fails-first = 첫 재귀 호출 전에 프로그램이 실패합니다. 표준 입력을 읽는다면 --stdin 옵션으로 입력을 주고, 미로를 읽는다면 --input 옵션으로 형식을 알려 주세요.
    .page = 첫 재귀 호출 전에 프로그램이 실패합니다. 입력을 읽는다면 “{ app-stdin }” 칸에 입력을 적고, 미로를 읽는다면 “{ app-layout }” 칸에 형식을 적으세요.
calls-so-far = 기록한 호출: { $calls }회
calls-not-a-maze = 미로 탐색으로 확인되지 않아 일반 재귀로 기록합니다. 미로 탐색이 맞다면 --as maze 옵션을 붙이세요.
    .page = 미로 탐색으로 확인되지 않아 일반 재귀로 기록합니다. 미로 탐색이 맞다면 “{ app-kind }” 칸에서 “{ app-kind-maze }” 항목을 고르세요.
calls-no-board = 호출이 바꾸는 리스트나 격자를 찾지 못해 그릴 것이 없습니다. --figure board 옵션을 빼세요.
    .page = 호출이 바꾸는 리스트나 격자를 찾지 못해 단계의 그림이 없습니다. 호출 스택과 호출 트리는 내려받을 수 있습니다.
calls-bad-frame = 추적 파일이 손상되었습니다. { $call }번 호출이 앞선 호출과 맞지 않습니다. "mazetrace record"로 다시 저장하세요.
option-needs-maze = { $option } 옵션은 미로 탐색에서만 쓸 수 있습니다. 옵션을 빼세요.
stdin-and-maze = --stdin, "--as calls" 옵션은 일반 재귀를 기록하므로 미로 옵션과 함께 쓸 수 없습니다. 한쪽을 빼세요.
    .page = “{ app-stdin }”, “{ app-first-call }”, “{ app-shown }”, “{ app-kind-calls }” 설정은 미로에 관한 설정과 함께 쓸 수 없습니다. 한쪽을 비우세요.
bad-steps = "{ $text }" 값은 단계가 아닙니다. 수나 "end", 또는 1-20, 0-end 같은 범위를 지정하세요.
steps-need-file = 범위를 지정하면 단계마다 그림을 만듭니다. -o step.png처럼 파일 이름을 지정하세요.
too-many-steps = 그림이 { $count }장이 되는데, 한도는 { $limit }장입니다. 범위를 줄이세요.
png-needs-file = PNG는 터미널에 보여 줄 수 없습니다. -o 옵션으로 파일을 지정하세요.
png-too-large = 그림이 너무 커서 PNG로 만들 수 없습니다. SVG를 쓰거나 --depth, --focus 옵션으로 범위를 줄이세요.
png-no-fonts = 설치된 글꼴이 없어 PNG에 글자를 넣을 수 없습니다. 글꼴을 설치하거나 SVG를 쓰세요.
png-not-built = 이 빌드에서는 PNG를 만들 수 없습니다. SVG를 쓰세요.
lesson-program-not-run = { $name } 파일은 프로그램인데 여기서는 실행할 수 없습니다. "mazetrace record -o calls.json"으로 호출을 저장하고 그 파일을 지정하세요.
lesson-program-is-maze = { $name } 파일은 미로 탐색의 추적입니다. "--as calls"로 저장하거나 블록에 "maze"를 지정하세요.

## What a run shows to be wrong

flaw-dropped = { $line }번째 줄에서 { $who }이 { $call } 호출의 결과 { $value } 값을 받고도 버린 뒤, { $own } 값을 돌려줍니다.
flaw-dropped-no-value = { $line }번째 줄에서 { $who }이 { $call } 호출의 결과 { $value } 값을 받고도 버린 뒤, 반환값 없이 끝납니다.
flaw-no-result = { $who }의 결과가 필요한데, 이 호출은 { $line }번째 줄에서 반환값 없이 끝납니다.
flaw-no-undo = { $line }번째 줄에서 { $name } 변수에 쓴 값이 뒤이은 호출이 실패해도 그대로 남는데, { $after }번째 줄 뒤에 { $undo } 문장을 넣으면 { $call } 호출의 반환값은 { $value }입니다.
flaw-left-behind = { $line }번째 줄에서 { $name } 변수에 넣은 값을 되돌리지 않아, { $who }이 다음 선택을 시도할 때도 남아 있습니다.
flaw-stored = { $line }번째 줄에서 { $name } 리스트를 복사하지 않고 그대로 저장해서, 저장할 때의 { $stored } 값이 함께 바뀌어 결국 { $now } 값이 됩니다.
flaw-endless = { $line }번째 줄의 반복문은 그 안에서 실행되는 어떤 문장도 { $names } 값을 바꾸지 않아 끝나지 않습니다.
flaw-endless-values = { $line }번째 줄의 반복문은 한 번 돌 때마다 값이 그대로여서 끝나지 않습니다: { $values }.
flaw-endless-no-test = { $line }번째 줄의 반복문은 빠져나가는 검사가 없어 끝나지 않습니다.
flaw-runaway-test = { $line }번째 줄에 이른 대기 중인 호출마다 { $outcome }이어서, 이 검사가 재귀를 멈추지 못합니다.
flaw-runaway-untested = { $line }번째 줄의 재귀 호출 앞에 아무 검사도 없어, 재귀를 멈출 기저 조건이 없습니다.
flaw-runaway-circle = 인수가 같은 호출이 아직 기다리는데 { $line }번째 줄에서 { $call } 함수를 다시 호출해, 호출이 제자리를 돕니다.
flaw-runaway = { $line }번째 줄의 호출이 계속 깊어지는데 어떤 기저 조건도 이를 멈추지 못했습니다.
