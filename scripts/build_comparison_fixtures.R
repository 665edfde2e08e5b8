# Writes tests/data/conditions: simulated samples, and what limma finds in them.
#
#   Rscript scripts/build_comparison_fixtures.R    needs edgeR, limma and statmod

suppressPackageStartupMessages({library(edgeR); library(limma)})
set.seed(1)
folder <- file.path("tests", "data", "conditions")
dir.create(folder, showWarnings = FALSE)
save <- function(table, name) write.csv(table, file.path(folder, name), quote = FALSE)

samples <- data.frame(
  condition = factor(rep(c("control", "treated"), each = 5)),
  donor = factor(rep(paste0("d", 1:5), 2)),
  age = c(31, 58, 44, 67, 25, 39, 62, 50, 71, 28),
  row.names = paste0("s", 1:10)
)
save(samples, "samples.csv")
treated <- samples$condition == "treated"

genes <- 250
level <- exp(rnorm(genes, 5.2, 0.9))
change <- c(rnorm(40, 0, 1.5), rep(0, genes - 40))
donors <- matrix(rnorm(genes * 5, 0, 0.3), genes)[, samples$donor]
means <- outer(level, runif(10, 0.5, 2)) * 2^(outer(change, treated) + donors)
counts <- matrix(rnbinom(length(means), mu = means, size = 1 / (exp(rnorm(genes, -3, 0.8)) + 2 / level)), genes,
                 dimnames = list(paste0("g", 1:genes), rownames(samples)))
counts[41:43, 2] <- 8 * counts[41:43, 2]  # Outliers, for the robust prior.
save(counts, "gene_counts.csv")
designs <- list(plain = ~ condition, paired = ~ donor + condition, age = ~ age + condition)
depths <- calcNormFactors(DGEList(counts))
found <- lapply(designs, function(design) {
  design <- model.matrix(design, samples)
  fit <- eBayes(lmFit(voom(depths, design), design), robust = TRUE)
  data.frame(change = fit$coefficients[, "conditiontreated"], p = fit$p.value[, "conditiontreated"])
})
save(signif(do.call(cbind, found), 7), "voom.csv")

weights <- c(40, 25, 12, 10, 6, 4, 2, 0.5)
cells <- sapply(treated, function(is) {
  rmultinom(1, sample(300:900, 1), rgamma(8, 3 * weights * ifelse(is & weights == 12, 2.5, 1)))
})
dimnames(cells) <- list(paste0("t", 1:8), rownames(samples))
save(cells, "type_counts.csv")
logits <- log((cells + 0.5) / (rep(colSums(cells), each = 8) - cells + 0.5))
common <- rowSums(cells) / sum(cells) * min(tapply(colSums(cells), treated, median)) >= 5
stopifnot(any(common), !all(common))
save(sapply(designs, function(design) {
  test <- function(values) eBayes(lmFit(values, model.matrix(design, samples)))$p.value[, "conditiontreated"]
  replace(test(asin(sqrt(prop.table(cells, 2)))), common, test(logits[common, ]))
}), "limma_p.csv")
