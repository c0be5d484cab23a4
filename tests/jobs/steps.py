"""Tasks and steps, in a module that workers can import."""

import errno
import json
import os
import signal
import threading
import time
import uuid
from pathlib import Path

from spacy_acromine import AcromineError


def square_slower_if_even(number):
    time.sleep(0.01 * (number % 2 == 0))
    return number * number


LOCK = threading.Lock()


def finds_lock_held(_):
    return LOCK.locked()


def process_id(_):
    return os.getpid()


def random_name(_):
    return uuid.uuid4().hex


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def hang_or_call(action):
    if action is None:
        time.sleep(600)
    return action()


def refuse():
    raise AcromineError("notes.txt, line 3: broken")


def report_and_hang(_):
    os.write(1, b"%d\n" % os.getpid())
    time.sleep(600)


def keep_texts(texts, folder):
    assert not any(folder.iterdir())
    (folder / "texts.json").write_text(json.dumps(texts))
    (folder / "call").write_text(uuid.uuid4().hex)


def keep_texts_until(stop, texts, folder):
    keep_texts(texts, folder)
    if any(text.startswith(stop) for text in texts):
        raise AcromineError("stopped")


def keep_texts_but_die_once(flag: Path, texts, folder):
    keep_texts(texts, folder)
    try:
        flag.touch(exist_ok=False)
    except FileExistsError:
        return
    die()


def fill_disk(texts, folder):
    (folder / "half").write_text("written")
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
