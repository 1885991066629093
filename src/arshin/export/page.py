"""A notebook as one HTML page that needs no network and runs no script."""

from jinja2 import Environment, FileSystemLoader
from nbformat import NotebookNode

from arshin.export import render
from arshin.notebook.lessons import title_of


def render_page(notebook: NotebookNode, *, title: str = "") -> str:
    """The page's text."""
    body = "".join(map(render.cell, notebook.cells))
    return filled("page.html.j2", title=title or title_of(notebook), body=body)


def filled(template: str, **values: str) -> str:
    """One of templates/, with these values in it."""
    templates = Environment(loader=FileSystemLoader(render.TEMPLATES), autoescape=True)
    return templates.get_template(template).render(values)
