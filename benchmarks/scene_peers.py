"""K3D's and plotly's scenes for `benchmarks.scene`.

Run as a module, this is `kmeans-viz` with them in place of the dashboard, so that all three
libraries have the same server.
"""

import itertools
import tempfile
from pathlib import Path

import ipywidgets
import nbformat
import numpy as np

import kmeans_viz as kv
from kmeans_viz import cli
from kmeans_viz.hosts.voila import server
from kmeans_viz.ui.palette import COLOURS

DATA = {"blobs": 8, "spread": 0.06, "noise": 0.05}
DATA_SEED, K, SEED = 11, 8, 3
# The dashboard's canvas in a 1440×900 window, and its points' radii in the unit cube.
WIDTH, HEIGHT = 816, 852
RADII = {100_000: 0.0034, 1_000_000: 0.0021}


def k3d_scene(points, groups):
    import k3d

    palette = np.array([int(colour[1:], 16) for colour in COLOURS], dtype=np.uint32)
    cloud = k3d.points(points - 0.5, palette[groups], point_size=2 * RADII[len(points)])
    plot = k3d.plot(
        height=HEIGHT,
        antialias=0,
        logarithmic_depth_buffer=False,
        grid_visible=False,
        axes_helper=0,
        menu_visibility=False,
        camera_auto_fit=False,
        camera_fov=37,
        camera=[2.4, 1.17, 1.37, 0, 0, 0, 0, 1, 0],
        fps=60,
    )
    plot += cloud
    return plot, lambda groups: setattr(cloud, "colors", palette[groups])


def plotly_scene(points, groups):
    import plotly.graph_objects as go

    marker = {"size": 1.5, "color": groups, "colorscale": COLOURS[: K + 1], "cmin": 0, "cmax": K}
    x, z, y = points.T
    trace = go.Scatter3d(x=x, y=y, z=z, mode="markers", marker=marker, hoverinfo="skip")
    margin = dict.fromkeys("lrtb", 0)
    figure = go.FigureWidget(trace, layout={"width": WIDTH, "height": HEIGHT, "margin": margin})
    return figure, lambda groups: figure.data[0].marker.update(color=groups)


def page():
    """A button that opens each scene, and one that swaps its labels and true groups."""
    holder = ipywidgets.Box(layout={"width": f"{WIDTH}px", "display": "block"})
    swap = ipywidgets.Button(description="Recolour")

    def opener(name, build, n):
        def open_scene(_):
            data = kv.blobs(n, seed=DATA_SEED, **DATA)
            run = kv.Lloyd(data.points, K, init="random", seed=SEED)
            run.assign()
            labels, truth = (
                run.labels.astype(np.uint8),
                (data.truth_codes % (K + 1)).astype(np.uint8),
            )
            widget, recolour = build(data.points.astype(np.float32), labels)
            turns = itertools.cycle([truth, labels])
            swap.on_click(lambda _: recolour(next(turns)))
            holder.children = [widget]

        button = ipywidgets.Button(description=f"{name} at {n:,}")
        button.on_click(open_scene)
        return button

    builders = {"K3D": k3d_scene, "plotly": plotly_scene}
    buttons = [opener(name, build, n) for name, build in builders.items() for n in RADII]
    return ipywidgets.VBox([ipywidgets.HBox([*buttons, swap]), holder])


if __name__ == "__main__":
    cell = nbformat.v4.new_code_cell(f"import runpy; runpy.run_path({__file__!r})['page']()")
    with tempfile.TemporaryDirectory() as folder:
        server.NOTEBOOKS = [Path(folder, "peers.ipynb")]
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), server.NOTEBOOKS[0])
        cli.main()
