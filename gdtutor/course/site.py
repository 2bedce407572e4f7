"""Write the course as a static site, with a slide deck for each lesson."""

from pathlib import Path

from . import ledger, lessons, running
from .pages import Lesson, glossary_page, index_page, lesson_page, with_neighbours
from .slides import deck


def export(folder: Path, solutions: bool) -> None:
    paths = lessons.originals()
    names = {path: f"{path.stem}.html" for path in paths}
    decks = [f"slides/{name}" for name in names.values()]
    ledger.check(folder, ["index.html", "glossary.html", *names.values(), *decks])
    folder.mkdir(parents=True, exist_ok=True)

    print("Running the lessons.")
    course: list[Lesson] = []
    for path, notebook in running.run(paths, solutions):
        course.append(Lesson(names[path], notebook.cells))
        print(f"{len(course):>4} of {len(paths)}  {path.stem}")

    pages = {"index.html": index_page(course)}
    pages["glossary.html"] = glossary_page(lessons.glossary().read_text(encoding="utf-8"))
    for before, lesson, after in with_neighbours(course):
        pages[lesson.page] = lesson_page(lesson, before, after)
        pages[f"slides/{lesson.page}"] = deck(lesson)
    ledger.write(folder, pages)
    print(f"Done. Open {folder / 'index.html'} in a browser.")
