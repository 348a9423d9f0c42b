def power(base, exp):
    if exp < 3:
        return base + exp * exp
    a = power(exp, base % 3)
    b = [a, base, exp]
    return max(b) - min(b)
