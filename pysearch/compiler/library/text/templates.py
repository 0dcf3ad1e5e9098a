"""Text with holes in it: `str.format` and the `%` operator."""

from ...primitives import Value, methods, shared, trap


def unusual() -> Value:
    trap("fills a template that is written in an unusual way")


def converted(value: Value, conversion: Value) -> Value:
    return str(value) if conversion == "s" else repr(value) if conversion == "r" else unusual()


@shared
def fill_braces(template: Value, arguments: Value, names: Value) -> Value:
    result, at, automatic, numbered = "", 0, 0, False
    while at < len(template):
        each = template[at]
        if each not in "{}" or template[at + 1 : at + 2] == each:
            result += each
            at += 1 + (each in "{}")
            continue
        stop = template.find("}", at)
        if stop <= at or "{" in template[at + 1 : stop]:
            unusual()
        field, _, spec = template[at + 1 : stop].partition(":")
        name, converts, conversion = field.partition("!")
        if not name and not numbered:
            value = arguments[automatic]
            automatic += 1
        elif name.isdigit() and not automatic:
            value, numbered = arguments[int(name)], True
        else:
            value = names[name] if name.isidentifier() and type(names) is not tuple else unusual()
        result += format(converted(value, conversion) if converts else value, spec)
        at = stop + 1
    return result


def percent_field(value: Value, modifiers: Value, kind: Value) -> Value:
    """One value, by way of the format specification that means the same."""
    size = modifiers.lstrip("-+0")
    flags = modifiers[: len(modifiers) - len(size)]
    if kind in "sr":
        return format(converted(value, kind), ("<" if "-" in flags else ">") + size)
    spec = "<" * ("-" in flags) + "+" * ("+" in flags)
    spec += "0" * ("0" in flags and "-" not in flags) + size
    if isinstance(value, (int, float)) and kind in "dif":
        return format(float(value), spec + "f") if kind == "f" else format(int(value), spec + "d")
    return format(value + 0, spec + kind) if isinstance(value, int) and kind in "xXo" else unusual()


@shared
def fill_percents(template: Value, arguments: Value) -> Value:
    result, used = "", 0
    while "%" in template:
        before, _, template = template.partition("%")
        rest = template.lstrip("-+.0123456789")
        if template[:1] == "%":
            result += before + "%"
        elif rest and used < len(arguments):
            modifiers = template[: len(template) - len(rest)]
            result += before + percent_field(arguments[used], modifiers, rest[0])
            used += 1
        else:
            unusual()
        template = rest[1:]
    return result + template if used == len(arguments) else unusual()


@methods(str)
class Template:
    def format(self, /, *arguments: Value, **names: Value) -> Value:
        return fill_braces(self, arguments, names)

    def format_map(self, names: Value, /) -> Value:
        return fill_braces(self, None, names)

    def __mod__(self, values: Value) -> Value:
        return fill_percents(self, values if isinstance(values, tuple) else (values,))
