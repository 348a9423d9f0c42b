## Why a written answer can't be read

answer-empty = 파일이 비어 있습니다.
answer-not-found = 파일에서 호출 목록, 탐색이 끝난 미로, 경로 중 어느 것도 찾지 못했습니다. find(0, 1)처럼 한 줄에 호출 하나씩 적으세요.
answer-is-prose = 방향을 문장으로 설명한 답안이어서 사람이 직접 채점해야 합니다. find(0, 1)처럼 한 줄에 호출 하나씩 적으세요.
answer-partly-picture = 답의 일부가 빠져 있는데, 읽을 수 없는 그림에 들어 있을 수 있습니다. 답 전체를 글자로 입력하세요.
answer-unsupported = 읽을 수 없는 종류의 파일입니다. 텍스트, CSV, xlsx, docx, 소스 코드로 제출하세요.
answer-damaged-json = 추적 JSON이 손상되었습니다. 다시 저장하세요.
answer-too-long = 답안의 호출이나 이동이 한도({ $limit }개)를 넘습니다.
sheet-cut-short = 실습지가 저장한 내용의 일부만 있습니다. [mazetrace-sheet]부터 [end]까지 모두 제출하세요.
sheet-too-long = 실습지가 저장하는 답안보다 깁니다. 한도는 { $limit }바이트입니다.
sheet-newer = 더 높은 버전의 mazetrace로 만든 실습지입니다. 채점하려면 mazetrace를 업데이트하세요.
sheet-page-itself = 답안이 아니라 실습지 페이지 자체입니다. 페이지를 열고 "답안 저장"을 눌러 저장된 파일을 제출하세요.
answer-unreadable-line = "{ $text }" 줄은 호출로 보이지만 칸을 읽을 수 없습니다. find(0, 1)처럼 수 두 개를 적으세요.
answer-right-but-unread = "{ $text }" 줄은 호출로 보이지만 칸을 읽을 수 없습니다. 나머지는 모두 맞으므로 이 줄만 직접 확인해 주세요.
answer-grid-size = 적은 미로의 크기({ $found })가 문제의 미로({ $rows }×{ $cols })와 다릅니다. 모든 행의 칸을 빠짐없이 적으세요.
workbook-damaged = 읽을 수 없는 통합 문서입니다({ $cause }). xlsx나 CSV로 다시 저장하세요.
workbook-too-large = 시트의 크기가 한도({ $rows }행, { $columns }열)를 넘습니다.
workbook-too-full = 통합 문서가 한도(시트 { $sheets }개, 텍스트와 서식 각각 { $limit } MiB)를 넘습니다. 필요한 부분만 새 파일에 복사하세요.
workbook-changed-cell = 좌표가 있어야 할 { $cell } 셀에 "{ $text }" 값이 들어 있습니다. 스프레드시트는 1-2 같은 입력을 날짜나 수로 바꾸므로 원래 적은 내용을 알 수 없습니다. find(1, 2)처럼 적으세요.
workbook-struck-cell = { $cell } 셀의 어느 부분에 취소선이 있는지 알 수 없습니다. 필요 없는 내용은 지우세요.
document-damaged = 문서를 읽을 수 없습니다({ $cause }). 다시 저장하세요.
document-too-deep = 문서의 구조가 한도({ $limit }단계)보다 깊게 중첩되어 있습니다.
