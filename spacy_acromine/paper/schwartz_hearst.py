"""Schwartz and Hearst's letter matching (2003)."""


def match_schwartz_hearst(short_form: str, context: str) -> str | None:
    """Give the shortest ending of `context` that holds the short form's letters in order.

    The first letter must start a word, within `min(n + 5, 2n)` words for `n` characters.
    """
    length = len(short_form)
    window = context.split()[-min(length + 5, 2 * length) :]
    if not window:
        return None
    floor = len(context.rstrip())
    for word in reversed(window):
        floor = context.rindex(word, 0, floor)
    letters = [character.lower() for character in short_form if character.isalnum()]
    position = len(context)
    while letters and position > floor:
        position -= 1
        starts_word = position == 0 or not context[position - 1].isalnum()
        if context[position].lower() == letters[-1] and (starts_word or len(letters) > 1):
            letters.pop()
    return None if letters else context[position:].rstrip()
