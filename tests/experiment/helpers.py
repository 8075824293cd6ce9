from kmeans_viz.experiment.experiment import Experiment


def opened(fragment="", *, figures=False):
    experiment = Experiment()
    experiment.open_link(fragment)
    experiment.finish(figures=figures)
    return experiment


def do(experiment, action, *arguments, **keywords):
    """Take an action, and wait for its outcome."""
    getattr(experiment, action)(*arguments, **keywords)
    experiment.finish(figures=False)


def picture(experiment):
    """All that a moment of the run shows, in a form that compares exactly."""
    run = experiment.run
    arrays = (run.entry.centroids, run.labels, run.changed, run.chances)
    listed = [None if array is None else array.tolist() for array in arrays]
    return run.timeline.position, run.entry.kind, repr(run.entry.inertia), listed
