"""The table that says what each cluster is like."""

from kmeans_viz.data.dataset import Dataset
from kmeans_viz.data.profile import ClusterProfile
from kmeans_viz.data.wording import quantity
from kmeans_viz.ui.markup import Markup, sends, tag
from kmeans_viz.ui.palette import COLOURS

# A wider table is slow to draw at every step. The export of the centroids has every column.
MOST_COLUMNS = 24


def profile_table(dataset: Dataset, profile: list[ClusterProfile], isolated: int | None) -> Markup:
    roles = list(dict.fromkeys(example.role for each in profile for example in each.examples))
    shown = dataset.columns[:MOST_COLUMNS]
    left_off = len(dataset.columns) - len(shown)
    head = tag(
        "tr",
        *(tag("th", name, scope="col") for name in ("Cluster", "Size", "Set apart by", *roles)),
        *(tag("th.number", name, scope="col", title=f"The centre's {name}") for name in shown),
        tag("th", f"and {left_off} more in Export") if left_off else "",
    )
    rows = [_row(each, roles, shown, each.cluster == isolated) for each in profile]
    return tag("table", tag("thead", head), tag("tbody", *rows))


def _row(
    profile: ClusterProfile, roles: list[str], columns: list[str], is_isolated: bool
) -> Markup:
    number = tag(
        "button.badge",
        str(profile.cluster),
        style=f"--kv-cluster: {COLOURS[profile.cluster]}",
        aria_label=f"Cluster {profile.cluster}",
        aria_pressed=is_isolated,
        **sends("isolate", profile.cluster),
    )
    examples = {example.role: example.text for example in profile.examples}
    traits = [trait.text for trait in profile.traits] or ["" if profile.size else "empty"]
    return tag(
        "tr",
        tag("th", number, scope="row"),
        tag("td", f"{profile.size:,} ", tag("small", f"{profile.share:.0%}")),
        tag("td.traits", traits[0], tag("small", " · ".join(traits[1:]))),
        *(tag("td", examples.get(role, ""), data_name=role) for role in roles),
        *(
            tag("td.number", quantity(value), data_name=name)
            for name, value in zip(columns, profile.centre, strict=False)
        ),
    )
