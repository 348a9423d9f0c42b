"""150,049 calls, for mazetrace and viztracer to record."""


def fib(n: int) -> int:
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)


print(fib(24))
