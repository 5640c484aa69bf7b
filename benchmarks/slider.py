"""Time a slider move to the updated headline, beside a slider that only echoes its value.

    python benchmarks/slider.py [--model headline] [--moves 45]

Both run in one notebook, in real JupyterLab and headless Chromium, and take turns. The clock runs in
the browser, from the key press on the slider's handle to the frame after the page has changed.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from browser.jupyterlab_harness import find_chromium, running_lab

WORDS = 400
# The line of Python is painted with the headline, and changes even when the headline does not.
CODE = ".qg-board [data-part=code]"
ECHO = """
import ipywidgets
slider, label = ipywidgets.IntSlider(max=1000), ipywidgets.Label("0").add_class("echo")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
ipywidgets.HBox([slider.add_class("echo-slider"), label])
"""
# The longest sample, and then sentences of the next longest, up to the number of words.
EXPLORER = """
import qgkit
docs = sorted(map(qgkit.sample, qgkit.samples()), key=lambda doc: -len(doc.text.split()))
text = ""
for sentence in (sentence for doc in docs for sentence in doc.sentences):
    if len(text.split()) < {words}:
        text += sentence.text + " "
print(len(text.split()))
qgkit.explore(text, model={model!r}, lam=0)
"""
TIME_A_MOVE = """([handle, key, watched]) => new Promise((done, fail) => {
    const target = document.querySelector(watched), before = target.textContent
    const observer = new MutationObserver(() => {
        if (target.textContent === before) return
        observer.disconnect()
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)))
    })
    observer.observe(target, {subtree: true, childList: true, characterData: true})
    setTimeout(() => fail(new Error('no answer to ' + handle)), 60000)
    const start = performance.now()
    document.querySelector(handle).dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))
})"""


def move(number: int) -> tuple[str, str]:
    """The handle and the key of one move. λ only ever rises, so no setting is visited twice."""
    turn, knob = divmod(number, 3)
    rising = turn % 4 < 2
    return [
        (".qg-control-lam .noUi-handle", "ArrowRight"),
        (".qg-control-length .noUi-handle-upper", "ArrowLeft" if rising else "ArrowRight"),
        (".qg-control-min_keywords .noUi-handle", "ArrowRight" if rising else "ArrowLeft"),
    ][knob]


def main() -> None:
    """Print the two medians and their ratio."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="headline")
    parser.add_argument("--moves", type=int, default=45, choices=range(1, 181), metavar="1..180")
    arguments = parser.parse_args()
    if not find_chromium():
        sys.exit("There is no Chromium. Install it (apt install chromium), or name it in QGKIT_CHROMIUM.")
    cells = ECHO, EXPLORER.format(words=WORDS, model=arguments.model)
    echo, explorer = [], []
    with (
        tempfile.TemporaryDirectory() as home,
        running_lab(home) as lab,
        lab.notebook(*cells, height=1600) as notebook,
    ):
        page = notebook.page
        page.wait_for_selector(CODE)
        words = notebook.output(1).locator("pre").first.inner_text().strip()
        for number in range(arguments.moves):
            page.wait_for_timeout(1000)  # until the explorer has finished its idle work, which skews the echo
            echo.append(page.evaluate(TIME_A_MOVE, [".echo-slider .noUi-handle", "ArrowRight", ".echo"]))
            page.wait_for_timeout(100)
            explorer.append(page.evaluate(TIME_A_MOVE, [*move(number), CODE]))
    print(f"{arguments.model}, {words} words, {arguments.moves} moves")
    print(f"echo slider  {median(echo):6.1f} ms")
    print(f"explorer     {median(explorer):6.1f} ms")
    print(f"ratio        {median(explorer) / median(echo):6.2f}")


if __name__ == "__main__":
    main()
