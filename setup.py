"""Compiles the scorer's kernel where there is a compiler. Its sources also run as they are.

Each module with a `.pxd` file of C types beside it belongs to the kernel.
"""

import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

DIRECTIVES = {"language_level": 3, "annotation_typing": False, "infer_types": True}


class BuildKernel(build_ext):
    def run(self) -> None:
        # An editable install stays plain, or a stale build would hide an edited source.
        if self.editable_mode:
            self.extensions = []
            return
        try:
            self._translate()
            super().run()
        except (ImportError, BaseError, CCompilerError) as error:
            print(f"The kernel is not compiled, and runs as Python: {error}", file=sys.stderr)
            # Compiled modules use each other's C types, so it is all or none.
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []

    def _translate(self) -> None:
        from Cython.Build import cythonize

        translated = cythonize(
            self.extensions, build_dir=self.build_temp, compiler_directives=DIRECTIVES, quiet=True
        )
        sources = {extension.name: extension.sources for extension in translated}
        for extension in self.extensions:
            extension.sources = sources[extension.name]


kernel = [
    Extension(".".join(types.with_suffix("").parts), [str(types.with_suffix(".py"))])
    for types in sorted(Path("spacy_acromine").rglob("*.pxd"))
]
setup(ext_modules=kernel, cmdclass={"build_ext": BuildKernel})
