"""The examples of the manual, the README and the docstrings."""
import doctest
import os
import re

import wyl
from support import ROOT, Case


class Examples(Case):
    def test_pages(self) -> None:
        os.chdir(ROOT)
        for page in ("docs/reference/python.md", "README.md"):
            text = "\n".join(re.findall(r"(?ms)^```pycon\n(.*?)^```", (ROOT / page).read_text()))
            examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
            failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
            self.assertEqual((failed, attempted > 0), (0, True))

    def test_docstring(self) -> None:
        self.assertEqual(tuple(doctest.testmod(wyl)), (0, 3))
