"""Runs a program under Python's own tracer. Prints, for each call of `roam`, its lines and a 0 for each call that it makes."""
import contextlib, json, runpy, sys

calls, stack = [], []

def trace(frame, event, _):
    if frame.f_code.co_name != "roam":
        return None
    if event == "call":
        if stack:
            stack[-1].append(0)
        calls.append([])
        stack.append(calls[-1])
    stack[-1].append(frame.f_lineno)
    if event == "return":
        stack.pop()
    return trace

sys.settrace(trace)
with contextlib.redirect_stdout(None), contextlib.suppress(IndexError):
    runpy.run_path(sys.argv[1])
print(json.dumps(calls))
