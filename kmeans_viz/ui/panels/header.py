"""The bar across the top: what is on show, and the menus."""

from uuid import uuid4

from kmeans_viz.data.wording import count
from kmeans_viz.experiment.changes import Change
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.experiment.tours import tours
from kmeans_viz.ui.kit import Kit
from kmeans_viz.ui.markup import Markup, join, sends, tag
from kmeans_viz.ui.resources import static


class Header:
    def __init__(self, experiment: Experiment, kit: Kit, own_page: bool) -> None:
        self._experiment = experiment
        self._title = kit.html("title")
        self.widget = kit.box("header", self._title, kit.html("menus", _menus(own_page)))

    def show(self, changes: Change) -> None:
        if Change.DATA in changes:
            subject, about = self._experiment.subject, ""
            if subject is not None:
                dataset = subject.dataset
                about = f"{dataset.name} · {count(len(dataset.points), dataset.noun)}"
            self._title.value = join([tag("h1", "k-means in 3D"), tag("span", about)])


def _menus(own_page: bool) -> Markup:
    exports = [
        tag("button", "Labelled rows (CSV)", **sends("export", "rows")),
        tag("button", "Centroids (CSV)", **sends("export", "centroids")),
        tag("button", "Picture (PNG)", **sends("save_png")),
    ]
    stops = [tag("button", tour.title, **sends("tour", name, 0)) for name, tour in tours().items()]
    return join(
        [
            tag("button.open-file", "Open file", title="A table, a workbook or an Optuna study"),
            tag("input", type="file", hidden="", aria_label="File to open"),
            _popup("Export", exports),
            # A notebook's address cannot bring a dashboard back.
            _link() if own_page else "",
            _popup("Tours", stops),
            _help(),
        ]
    )


def _popup(label: str, items: list[Markup]) -> Markup:
    target = _unique_id()
    return join(
        [
            tag("button.has-menu", label, popovertarget=target),
            tag("div.menu", *items, id=target, popover=""),
        ]
    )


def _link() -> Markup:
    local = (
        "This address works on this computer only. For a class, publish the page with "
        "“kmeans-viz export” and put the part from # on after its address."
    )
    dialog = tag(
        "div.link",
        tag("strong"),
        tag("input", readonly="", aria_label="Link to this state"),
        tag("p.local", local),
        popover="",
        aria_live="polite",
    )
    return join([tag("button.copy", "Copy link", **sends("copy_link")), dialog])


def _help() -> Markup:
    target = _unique_id()
    close = tag("button.close", "×", popovertarget=target, aria_label="Close", autofocus="")
    content = Markup(static("help.html"))
    dialog = tag(
        "div.help", close, content, id=target, popover="", role="dialog", aria_label="Help"
    )
    return join([tag("button", "Help", popovertarget=target), dialog])


def _unique_id() -> str:
    """A notebook may hold several dashboards."""
    return f"kv-{uuid4().hex[:12]}"
