## Traces of programs

style-program = { $file } 파일의 { $function } 함수(인수는 칸만 표시)
style-void = 반환값이 없는 함수이므로 true는 출구에 도착했다는 뜻
cells-row-col = 칸은 (행, 열) 순서로 적습니다.
cells-col-row = 칸은 (열, 행) 순서로 적습니다.
end-explores-exit = 탐색이 출구에 닿고, 다른 칸에서처럼 출구에서도 탐색을 이어 갑니다.
end-next-door = 출구 옆 칸의 호출이 출구를 확인하고, 출구로는 호출하지 않은 채 true를 반환합니다.
end-program-exit = { $n }번 호출 안에서 프로그램이 스스로 종료하므로, 기다리던 호출은 반환하지 못합니다.
end-program-limit = { $calls }번 호출 뒤에 프로그램이 제한 시간이나 출력 한도를 넘었습니다.
end-program-crash = { $n }번 호출 안에서 프로그램이 오류로 멈춥니다.
end-program-crash-line = { $n }번 호출 안의 { $line }번째 줄에서 프로그램이 오류로 멈춥니다.
end-program-outside = { $who }은 미로 밖이고, 여기서 프로그램이 오류로 멈춥니다. 칸의 값을 읽기 전에 범위를 검사하세요.
program-error = 프로그램이 낸 메시지
program-overflow = 그대로 실행하면 호출이 스택의 한도보다 깊어져 이 미로에서 { $error } 오류로 멈춥니다. 여기서는 스택을 늘려 실행했습니다.
step-found-entered = { $cell } 칸은 통로이므로 방향을 차례로 시도합니다
step-found-stopped = 칸의 내용과 상관없는 검사에 걸려 { $value }를 반환합니다
step-guard = 이를 결정한 것은 { $line }번째 줄의 검사입니다.
step-finds = { $who }은 true를 받은 적이 없지만 스스로 true를 반환{ $next }.
backtrack-called = { $who }은 { $count ->
    [0] 아무 호출도 하지 않았습니다.
   *[other] 호출을 { $count }번 했습니다.
    }

## How a program was read

read-program = 프로그램으로 읽었습니다. 함수는 { $line }번째 줄의 { $name }, 행은 { $row }, 열은 { $col }입니다.
read-own-maze = 미로는 { $name } 변수에 들어 있고, 벽은 "{ $wall }" 기호입니다.
read-input = 미로는 입력으로 주었고, 벽은 "{ $wall }" 기호입니다.
read-made-up = 미로는 인수로 주었고, 벽은 "{ $wall }" 기호입니다.
read-our-call = 탐색을 시작하는 코드가 없어 mazetrace가 첫 호출을 대신했습니다.
read-only-search = 출구를 찾는지만 검사했습니다. 출력하는 경로, 길이, 개수는 검사하지 않았습니다.
read-unfinished = 경로가 너무 많아 끝까지 실행하지 못한 미로 { $count }개는 세지 않았습니다.
read-mazes = { $size } 크기의 테스트 미로 { $count }개 중 { $passed }개에서 맞았습니다.
read-mazes-of-sizes = { $least } 크기부터 { $most } 크기까지의 테스트 미로 { $count }개 중 { $passed }개에서 맞았습니다.
read-framed = 테스트 미로는 모두 둘레가 벽으로 막혀 있습니다.
read-no-fix = 조금 고쳐서 맞게 되는 방법을 찾지 못했습니다. 탐색의 { $count }가지 요소 중 { $working }가지가 동작하는 것을 확인했습니다. 제안 점수는 실수를 감점한 뒤, 확인하지 못한 요소가 하나 더 있을 때마다 그 5분의 1씩을 뺀 값입니다.
part-bounds = 미로 밖으로 나가지 않습니다.
part-walls = 벽으로 들어가지 않습니다.
part-marks = 같은 곳을 맴돌지 않습니다.
part-directions = 모든 방향으로 움직입니다.
part-exit = 출구를 알아봅니다.
part-result = 성공을 첫 호출까지 전달합니다.
read-fix-too-slow = 프로그램이 너무 느려서 고치는 방법을 찾다가 중단했습니다.
read-compile-slip = 제출한 그대로는 컴파일되지 않아, 그 실수를 고친 뒤에 채점했습니다.
read-deducted = 틀린 미로의 수와 상관없이, 실수마다 정해진 만큼 감점합니다.
read-overflow = 그대로 실행하면 { $maze } 미로에서 호출이 { $depth }단계까지 깊어져 { $error } 오류로 멈춥니다. 탐색은 맞으며, 여기서는 스택을 늘려 실행했습니다.
checked-found = 출구를 찾는지 여부
checked-path = 알려 준 경로
checked-count = 경로의 수
checked-shortest = 최단 길이

## What a program does wrong

fault-start = 시작은 { $start } 칸인데 첫 호출이 { $cell } 칸입니다.
fault-start-closed = 첫 호출이 { $cell } 칸인데, 이 칸은 미로의 통로가 아닙니다.
fault-wall = 벽인 { $cell } 칸을 탐색합니다.
fault-outside = 미로 밖인 { $cell } 칸을 탐색합니다.
fault-negative = 미로 밖인 { $cell } 칸을 탐색합니다. Python에서 음수 인덱스는 반대쪽 끝부터 세므로 오류가 나지 않습니다.
fault-circle = 앞선 호출이 아직 기다리고 있는 { $cell } 칸에 프로그램이 다시 들어가므로, 스택이 넘칠 때까지 맴돕니다.
fault-reenters = 앞선 호출이 아직 기다리고 있는 { $cell } 칸에 다시 들어가므로, 경로가 같은 칸을 두 번 지납니다.
fault-crash = { $cell } 칸의 호출에서 미로 밖을 읽어 오류로 멈춥니다.
fault-falls-off = 함수가 값을 반환하지 않고 끝납니다.
fault-stops = 이 미로에서 프로그램이 탐색 도중에 오류로 멈춥니다.
fault-error = 이 미로에서 프로그램이 탐색 도중에 다음 오류로 멈춥니다: { $error }
fault-endless = 이 미로에서 프로그램의 호출이 끝나지 않습니다.
fault-search = 이 미로에서 프로그램이 올바르게 탐색하지 않습니다.
fault-answer = 이 미로의 정답은 { $right }인데 프로그램의 답은 { $own }입니다.
fault-never-arrives = 이 미로에는 길이 있는데 프로그램이 출구 근처에도 가지 못합니다.
fault-never-goes = { $from } 칸에서 { $cell } 칸을 시도해 보지 않고 포기합니다. 어느 테스트 미로에서도 그 방향으로 가는 호출이 없습니다.
fault-odd-step = 프로그램이 { $from } 칸에서 { $cell } 칸으로 가는데, 이 과제에서는 그렇게 움직일 수 없습니다.
fault-wrong-exit = 출구가 아닌 { $cell } 칸에서 성공했다고 답합니다.
fault-count = 경로 { $right }개 중 { $found }개로만 출구에 도착합니다.
fault-same-output = 길이 있든 없든 프로그램의 출력은 언제나 "{ $text }"입니다. 탐색한 결과가 출력하는 곳까지 전달되지 않습니다.
fault-opposite-output = 탐색은 맞지만 이 미로에서 다음과 같이 출력합니다: "{ $text }"
fault-number = 이 미로의 정답은 { $right }인데 프로그램의 답은 { $own }입니다.
fault-no-number = 이 미로의 정답은 { $right }인데 프로그램이 이 값을 알려 주지 않습니다.
fault-number-without-way = 길이 없는 미로인데 프로그램의 답은 { $own }입니다.
fault-path = 이 미로에서 프로그램이 출력한 것은 시작에서 출구까지의 경로가 아닙니다.
fault-not-attempted = 자기 자신을 호출하는 함수가 없고, 미로를 탐색하는 다른 코드도 없습니다.
fault-second = 첫 번째 실수를 고치고 나면 드러납니다.
fault-third = 다른 두 실수를 고치고 나면 드러납니다.
fault-compile-slip = 프로그램이 컴파일되지 않습니다: { $error }

## Why a program can't be traced or graded

bad-user = 사용자와 그룹으로 읽을 수 없습니다: "{ $text }". 65534:65534처럼 번호로 적으세요.
bad-grid = 미로로 읽을 수 없습니다: "{ $text }". 길이가 같은 0과 1의 행을 / 기호로 이어 적으세요.
bad-seconds = "seconds" 값은 0 이상 { $most } 이하의 수여야 합니다. 지금 값: { $text }
bad-layout = 입력 형식({ $text })에는 { "{grid}" } 또는 { "{packed}" } 자리가 있어야 하고, 그 밖에 중괄호 안에는 rows, cols, start_row, start_col, exit_row, exit_col만 쓸 수 있습니다.
program-not-source = Python, Java, C#, C, C++, JavaScript 소스 코드가 아닙니다. 파일 이름이 .py, .java, .cs, .c, .cpp, .js 중 하나로 끝나야 합니다.
program-several = 이 파일과 { $other } 파일은 서로 다른 프로그램입니다. 하나만 지정하세요.
program-too-deep = 소스의 중첩이 너무 깊어 읽을 수 없습니다.
program-too-many-functions = 재귀 함수의 수가 추적할 수 있는 한도({ $limit }개)를 넘습니다. 필요 없는 파일을 빼세요.
program-too-many-parameters = { $name } 함수의 매개변수 수가 추적할 수 있는 한도({ $limit }개)를 넘습니다.
program-no-confinement = 이 시스템에서는 프로그램을 격리할 수 없어, 프로그램이 내 파일을 읽거나 바꾸거나 밖으로 보낼 수 있습니다. 그래도 실행하려면 --unconfined 옵션을 붙이세요. 내 프로그램이나 어차피 편집기에서 실행해 볼 프로그램이라면 괜찮습니다. 반 전체의 과제는 중요한 것이 없는 계정이나 Linux 5.13 이상(WSL 2도 됩니다)에서 채점하세요.
program-no-toolchain = 이 언어의 도구가 설치되어 있지 않습니다. 다음을 설치하고 PATH에 넣으세요: { $tools }. 방법은 "mazetrace doctor"가 알려 줍니다.
program-cannot-run = 프로그램을 시작하지 못했습니다({ $cause }).
program-disk-full = 임시 파일을 두는 { $folder } 폴더의 디스크 공간이 부족합니다. 프로그램의 잘못이 아닙니다. 공간을 확보하거나 TMPDIR 환경 변수(Windows에서는 TMP)에 다른 폴더를 지정한 뒤 다시 실행하세요.
program-no-temporary-folder = 임시 파일을 두는 { $folder } 폴더를 쓸 수 없습니다({ $cause }). 프로그램의 잘못이 아닙니다. TMPDIR 환경 변수(Windows에서는 TMP)에 쓰기가 가능한 폴더를 지정한 뒤 다시 실행하세요.
program-compile-error = 프로그램이 컴파일되지 않습니다.
program-driver-misfit = 과제의 드라이버가 이 프로그램을 호출하지 못합니다. 함수의 이름, 매개변수, 반환형이 시작 코드와 같아야 합니다.
program-compiler-stopped = 컴파일러가 비정상적으로 종료되었습니다.
program-compiler-time = 컴파일러가 CPU 시간 한도를 넘어 중단되었습니다.
program-compiler-clock = 컴파일러가 경과 시간 한도를 넘어 중단되었습니다. 컴퓨터가 매우 바빴다면 다시 실행하세요.
program-compiler-memory = 컴파일러가 메모리 한도를 넘었습니다.
program-compiler-output = 컴파일러가 출력 한도를 넘어 중단되었습니다.
program-probes-fail = 프로그램은 컴파일되지만 mazetrace의 추적 코드를 넣으면 컴파일되지 않습니다. 학생의 잘못이 아닙니다.
program-no-recursion = 매개변수를 받아 자기 자신을 호출하는 함수가 없어 추적할 재귀가 없습니다.
program-no-such-function = { $name } 이름의 재귀 함수가 없습니다. --function을 확인하세요.
    .page = { $name } 이름의 재귀 함수가 없습니다. “{ app-function }” 칸을 확인하세요.
program-no-main = 탐색을 시작하는 코드가 없고, 매개변수만으로는 첫 호출을 알아낼 수 없습니다. 미로를 만들어 호출하는 main을 넣거나 과제의 "support"에 드라이버를 지정하세요.
    .page = 탐색을 시작하는 코드가 없고, 매개변수만으로는 첫 호출을 알아낼 수 없습니다. 미로를 넘겨 호출하는 코드를 넣으세요.
program-no-maze = 탐색이 미로로 쓰는 숫자, 문자, 문자열 배열을 찾지 못했습니다. 미로 탐색이 아닌 재귀의 호출은 "mazetrace record" 명령으로 볼 수 있습니다.
    .page = 탐색이 미로로 쓰는 숫자, 문자, 문자열 배열을 찾지 못했습니다.
program-no-such-literal = --literal과 --wall에 맞는 배열이 없습니다. 프로그램에 있는 배열과 기호: { $found }
    .page = “{ app-literal }” 칸과 “{ app-tool-wall }” 칸에 맞는 배열이 없습니다. 프로그램에 있는 배열과 기호: { $found }
program-no-position = 함수가 받는 정수 가운데 미로 안의 위치로 보이는 두 값을 찾지 못했습니다. 함수가 받는 정수: { $names }. 미로 탐색이 아닌 재귀의 호출은 "mazetrace record" 명령으로 볼 수 있습니다.
    .page = 함수가 받는 정수 가운데 미로 안의 위치로 보이는 두 값을 찾지 못했습니다. 함수가 받는 정수: { $names }.
program-never-called = { $name } 함수를 호출하지 않고 프로그램이 끝납니다. main에서 호출하거나 과제의 "support"에 드라이버를 지정하세요.
    .page = { $name } 함수를 호출하지 않고 프로그램이 끝납니다. 호출하는 코드를 넣으세요.
program-fails-first = 첫 재귀 호출 전에 프로그램이 실패합니다.
program-skips-maze = 테스트 미로 하나에서 프로그램이 첫 호출 전에 실패하거나 끝납니다.
program-crashes = 탐색 도중에 프로그램이 멈추는데, 미로의 가장자리 때문은 아닙니다.
program-limit = 프로그램이 끝나기 전에 CPU 시간을 다 썼습니다. 끝나지 않는 반복문이 있는지, 같은 칸을 거듭 탐색하는지 확인하세요. 느릴 뿐이라면 과제의 "seconds" 값을 늘리세요.
    .page = 프로그램이 끝나기 전에 제한 시간을 다 썼습니다. 끝나지 않는 반복문이 있는지, 같은 칸을 거듭 탐색하는지 확인하세요.
program-limit-clock = 프로그램이 끝나지 않아 경과 시간 한도에서 중단되었습니다. 무언가를 계속 기다리고 있을 수 있습니다. 컴퓨터가 매우 바빴다면 다시 실행하세요.
program-limit-memory = 프로그램이 메모리 한도를 넘었습니다. 아주 큰 배열이나 계속 커지는 리스트가 있는지 확인하세요.
program-limit-output = 프로그램이 화면이나 파일에 쓸 수 있는 출력 한도를 넘었습니다. 끝없이 출력하는 반복문이 있는지 확인하세요.
program-limit-calls = 프로그램이 끝나기 전에 호출 횟수 한도에 이르렀습니다. 끝나지 않는 반복문이 있는지, 같은 칸을 거듭 탐색하는지 확인하세요.
program-limit-depth = 프로그램이 재귀 깊이 한도를 넘었습니다. 이 한도는 미로의 어떤 경로에 필요한 깊이보다도 훨씬 큽니다.
program-killed = 프로그램이나 컴파일러가 외부에서 강제로 종료되었습니다. 컴퓨터의 메모리가 부족할 때 생기는 일입니다. 다시 실행하세요.
program-other-maze = 프로그램의 호출이 mazetrace가 읽은 미로와 맞지 않습니다. "mazetrace record" 명령으로 둘을 함께 볼 수 있습니다.
    .page = 프로그램의 호출이 mazetrace가 읽은 미로와 맞지 않습니다.
program-unclear-value = 프로그램이 출구를 찾았다는 것을 어떻게 알리는지 알 수 없어 답을 판단할 수 없습니다.
program-opposite-output = 탐색은 맞지만, 결과와 반대인 내용을 출력합니다: "{ $text }"
program-fails-without-way = 탐색은 맞지만, 길이 없는 미로에서는 탐색이 끝난 뒤 프로그램이 오류로 멈춥니다. { $error }
program-same-output = 호출은 맞지만, 길이 있든 없든 출력이 같습니다.
program-no-report = 탐색은 맞지만, { $what ->
    [path] 출력에서 좌표, 방향, 표시된 미로 어느 형태로도 경로를 찾지 못했습니다
   *[other] 미로에 따라 달라지는 수를 출력하지도 반환하지도 않습니다
    }. 출력을 직접 확인하거나 --answer found 옵션으로 탐색만 채점하세요.
    .page = 탐색은 맞지만, { $what ->
        [path] 출력에서 좌표, 방향, 표시된 미로 어느 형태로도 경로를 찾지 못했습니다
       *[other] 미로에 따라 달라지는 수를 출력하지도 반환하지도 않습니다
        }. 출력을 직접 확인하세요.
program-several-searches = 시작 칸이나 한도를 바꿔 가며 여러 번 탐색하는데, 첫 번째 탐색만 채점할 수 있습니다.
program-inverted = 함수가 출구를 찾으면 false를, 찾지 못하면 true를 반환합니다. 그렇게 의도한 경우에만 맞습니다.
program-false-on-exit = 함수가 출구에서 멈추고 무언가를 출력하지만 false를 반환합니다. 다른 경로를 계속 찾으려는 의도일 때만 맞습니다.
program-other-exits = 프로그램이 { $cell } 칸에서 성공하는데, 이 칸이 출구인지 알 수 없습니다. --exit 옵션으로 알려 주세요.
    .page = 프로그램이 { $cell } 칸에서 성공하는데, 이 칸이 출구인지 알 수 없습니다. “{ app-tool-exit }” 설정으로 정할 수 있습니다.
program-which-exit = 출구가 모서리 옆의 { $cell } 칸이면 맞는 프로그램이고, 모서리라면 틀린 프로그램입니다. --exit로 출구를 지정하세요.
    .page = 출구가 모서리 옆의 { $cell } 칸이면 맞는 프로그램이고, 모서리라면 틀린 프로그램입니다. “{ app-tool-exit }” 설정으로 정할 수 있습니다.
program-down-and-right = 아래와 오른쪽으로만 움직이는 프로그램입니다. 그것으로 충분하면 과제에 directions = "SE"를 적거나 --order { $order } 옵션을 지정하고, 아니면 directions = "NESW"를 적으세요.
    .page = 아래와 오른쪽으로만 움직이는 프로그램입니다. 과제가 그것만 요구할 때에만 맞습니다.
program-other-steps = 대각선으로 움직이거나 칸을 건너뛰는 프로그램이라 다른 종류의 미로를 풉니다.
program-no-walls = 프로그램이 "{ $wall }" 기호의 칸에는 들어가지 않지만, 이것이 벽인지는 미로만 보고 알 수 없습니다. --wall 옵션으로 벽을 지정하세요.
    .page = 프로그램이 "{ $wall }" 기호의 칸에는 들어가지 않지만, 이것이 벽인지는 미로만 보고 알 수 없습니다. “{ app-tool-wall }” 설정으로 정할 수 있습니다.
program-which-symbols = 프로그램이 입력으로 준 기호를 모두 똑같이 다룹니다. 다른 기호를 읽는 것이 아니라면 틀린 프로그램입니다. --wall 옵션과 --open 옵션으로 기호를 지정하세요.
    .page = 프로그램이 입력으로 준 기호를 모두 똑같이 다룹니다. 다른 기호를 읽는 것이 아니라면 틀린 프로그램입니다. 기호는 “{ app-tool-wall }” 설정과 “{ app-floor }” 설정으로 정합니다.
program-which-ends = 프로그램이 한 모서리에서 맞은편 모서리로 탐색하지 않습니다. 왼쪽 위에서 시작해야 한다면 --start 0,0 옵션을 지정하세요. 아니라면 시작과 출구가 표시된 미로를 --maze 옵션으로 주고, --input 형식에는 그 크기를 숫자로 적으세요.
    .page = 프로그램이 한 모서리에서 맞은편 모서리로 탐색하지 않습니다. 왼쪽 위에서 시작해야 한다면 “{ app-tool-start }” 칸에 0,0을 적으세요.
program-ignores-input = 프로그램이 입력으로 준 미로를 읽지 않고, 프로그램 안의 미로도 바꿔 넣을 수 없습니다. --input 옵션의 형식을 확인하세요.
    .page = 프로그램이 입력으로 준 미로를 읽지 않고, 프로그램 안의 미로도 바꿔 넣을 수 없습니다. “{ app-layout }” 설정을 확인하세요.
program-misreads-input = 프로그램이 탐색하는 배열이 입력으로 준 미로와 다릅니다. 입력을 잘못 읽거나 다른 형식을 기대하는 프로그램입니다. --input 옵션을 확인하세요.
    .page = 프로그램이 탐색하는 배열이 입력으로 준 미로와 다릅니다. 입력을 잘못 읽거나, “{ app-layout }” 설정과 다른 형식을 기대하는 프로그램입니다.
program-needs-frame = 미로의 둘레가 모두 벽일 때만 맞는 프로그램입니다. 과제의 미로 하나를 --maze 옵션으로 주면 그에 따라 채점합니다.
    .page = 미로의 둘레가 모두 벽일 때만 맞는 프로그램입니다. 과제의 미로가 그런지 확인하세요.
program-no-room = 미로가 너무 작아 테스트 미로를 만들 수 없습니다.
program-no-solver = 실행해 보아도 미로의 출구를 찾는 탐색이 보이지 않습니다. 채점은 미로 탐색 프로그램만 할 수 있습니다. 다른 재귀의 호출은 "mazetrace record" 명령으로 볼 수 있습니다.
    .page = 실행해 보아도 미로의 출구를 찾는 탐색이 보이지 않습니다. 다른 재귀는 모범 답안이 있는 프로그래밍 과제로 채점합니다.
program-which-layout = 미로를 입력받는 프로그램이며, --input '{ $layout }' 옵션으로 실행하니 올바르게 탐색했습니다. 과제의 입력 형식이 맞다면 이 옵션을 지정하세요.
    .page = 미로를 입력받는 프로그램이며, { $layout } 형식으로 주니 올바르게 탐색했습니다. 과제의 입력 형식이 맞다면 “{ app-layout }” 칸에 적으세요.
program-reenters = 답은 맞지만, 앞선 호출이 아직 기다리고 있는 { $cell } 칸에 다시 들어갑니다. 지나온 길을 되밟으려는 의도일 때만 맞습니다.
program-unsteady = 같은 미로에서 두 번 실행했는데 호출이 서로 달라, 채점 결과가 운에 좌우됩니다. 값을 넣기 전에 읽는 변수나 시드를 정할 수 없는 난수가 있는지 확인하세요.
program-needs-maze = 미로를 입력받는 프로그램입니다. --maze로 미로를 지정하세요.
    .page = 미로를 입력받는 프로그램입니다. 호출 과정을 보려면 “{ app-on-maze }” 항목을 고르세요.
program-maze-misfit = 이 미로는 프로그램에 넣을 수 없습니다. 배열을 가진 프로그램에는 테두리와 표시가 같은 { $rows }×{ $cols } 미로가 필요하고, 입력받는 프로그램에는 시작과 출구가 모서리에 있거나 입력 형식에 들어 있어야 합니다.
gradescope-needs-linux = Gradescope에는 Linux용 mazetrace가 필요합니다. --binary로 지정하세요.
gradescope-no-notices = 실행 파일 옆에 { $file } 파일이 없어 zip에 구성 요소의 라이선스를 넣지 못했습니다. 채점에는 지장이 없습니다. 다른 사람에게 전달하려면 배포판 압축 파일의 mazetrace로 다시 만드세요.
gradescope-outside = { $name } 파일이 과제 폴더 밖에 있어 묶을 수 없습니다. 폴더 안으로 옮기세요.
gradescope-ungraded = 자동으로 채점하지 못했습니다. 0점은 실제 점수가 아니며, 선생님이 직접 확인합니다. 아래 메시지의 문제를 고칠 수 있다면 고쳐서 다시 제출하세요.
gradescope-proposal = 선생님의 확인이 필요합니다. 제안 점수는 { $score }입니다.
gradescope-unfinished = 채점이 끝나지 못했습니다. 0점은 실제 점수가 아닙니다. 선생님께 알리면 직접 확인합니다.
fault-path-form = 이 미로에서 출구까지의 경로를 출력하지만, 과제에서 요구한 형식이나 순서가 아닙니다.
fault-no-way-words = 이 미로에는 길이 없는데 "{ $text }" 문구를 출력하지 않습니다.
