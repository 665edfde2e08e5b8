"""The work as it stands, as figures and exports take it."""

from roshi_core.embedding.layout import MIN_CELLS_FOR_LAYOUT, finished_map
from roshi_core.export.results import Results
from roshi_ui.state.coordinates import describe_map, file_map, map_coordinates
from roshi_ui.state.workspace import Workspace


def current_results(workspace: Workspace) -> Results:
    dataset, recipe, embedding = workspace.dataset, workspace.recipe, file_map(workspace)
    coordinates = map_coordinates(workspace)
    if not embedding and dataset.n_cells < MIN_CELLS_FOR_LAYOUT:
        embedding = "pca"
    elif not embedding and finished_map(dataset, recipe.neighbours, recipe.filters, recipe.umap) is None:
        return Results(dataset, workspace.annotation, workspace.current_results())  # The map is still a draft.
    others = workspace.current_results()
    return Results(dataset, workspace.annotation, others, coordinates, embedding, describe_map(workspace))
