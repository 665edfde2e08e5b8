# Adds Roshi's labels, map and colours to a Seurat or SingleCellExperiment object.
#
#   source("add_roshi.R", chdir = TRUE)   # with the path to this file
#   object <- add_roshi(object)
#   plot_roshi(object)                    # or plot_roshi(object, "roshi_major")
#
# With Seurat's own plots: DimPlot(object, reduction = "roshi_map", group.by = "roshi", cols = roshi_colours)

read_roshi <- function(file) {
  read.csv(file, colClasses = "character", na.strings = "", check.names = FALSE, encoding = "UTF-8")
}
roshi_cells <- read_roshi("cells.csv")
roshi_types <- read_roshi("types.csv")
roshi_colours <- setNames(roshi_types$colour, roshi_types$label)
roshi_key <- grep("^roshi", names(roshi_cells), value = TRUE)[1]

# Each cell's row in cells.csv, under whichever spelling of the names finds the most cells.
roshi_rows <- function(names, sample) {
  cell <- roshi_cells[["cell"]]
  samples <- unlist(roshi_cells[!grepl("^(cell$|roshi|map_)", names(roshi_cells))], use.names = FALSE)
  bare <- list(names, sub("_[0-9]+$", "", names), sub("^.*_", "", names))
  if (!is.null(sample)) {
    if (!any(sample %in% samples)) stop("The samples are called: ", toString(unique(samples)), call. = FALSE)
    tries <- lapply(bare, function(name) match(paste(sample, name), paste(samples, cell)))
  } else {
    tries <- lapply(list(paste(samples, cell, sep = "_"), paste(cell, samples, sep = "-")), match, x = names)
    if (!anyDuplicated(cell)) tries <- c(lapply(bare, match, cell), tries)
  }
  rows <- tries[[which.max(sapply(tries, function(try) sum(!is.na(try))))]]
  # Other samples share a few barcodes by chance.
  if (sum(!is.na(rows)) <= min(length(names), length(cell)) / 2 && mean(is.na(rows)) > 0.5 || anyDuplicated(na.omit(rows))) {
    stop("The object's cells (", names[1], ") cannot be matched to Roshi's (", cell[1], "). ",
         if (!is.null(samples)) paste0("Give `sample`, as one name or one for each cell: ", toString(unique(samples))),
         call. = FALSE)
  }
  rows
}

# `sample` is needed only where samples share barcodes: the name of the object's sample, or that of each of its cells.
add_roshi <- function(object, sample = NULL) {
  rows <- roshi_rows(colnames(object), sample)
  message("Roshi has labels for ", sum(!is.na(rows)), " of the object's ", length(rows), " cells.")
  cells <- roshi_cells[rows, ]
  map <- cbind(roshimap_1 = as.numeric(cells$map_1), roshimap_2 = as.numeric(cells$map_2))
  rownames(map) <- colnames(object)
  for (name in grep("^roshi", names(cells), value = TRUE)) {
    values <- cells[[name]]
    object[[name]] <- if (name %in% paste0(roshi_key, c("", "_major"))) {
      droplevels(factor(values, roshi_types$label))
    } else {
      type.convert(values, as.is = TRUE, na.strings = "")
    }
  }
  if (inherits(object, "Seurat")) {
    assay <- SeuratObject::DefaultAssay(object)
    object[["roshi_map"]] <- SeuratObject::CreateDimReducObject(map, key = "roshimap_", assay = assay)
  } else {
    SingleCellExperiment::reducedDim(object, "roshi_map") <- map
  }
  object
}

plot_roshi <- function(object, column = roshi_key) {
  is_seurat <- inherits(object, "Seurat")
  map <- if (is_seurat) SeuratObject::Embeddings(object, "roshi_map") else SingleCellExperiment::reducedDim(object, "roshi_map")
  labels <- if (is_seurat) object[[]][[column]] else object[[column]]
  shuffled <- order(sin(seq_along(labels)))  # So that no type hides the others.
  before <- par(mar = c(1, 1, 1, 14))
  on.exit(par(before))
  colours <- roshi_colours[levels(labels)]
  plot(map[shuffled, ], col = colours[labels[shuffled]], pch = 16, cex = 0.5, asp = 1, axes = FALSE, ann = FALSE)
  legend(par("usr")[2], par("usr")[4], levels(labels), col = colours, pch = 16, bty = "n", cex = 0.8, xpd = TRUE)
}
