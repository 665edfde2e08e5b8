# Each stage before adulthood, with the other names that people give it.
embryo: [embryonic, early embryo, gastrula, gastruloid, blastocyst, embryoid body]
fetus: [fetal, foetus, foetal, newborn, neonatal, developing, organoid]
culture: [cultured, in vitro, stem cell culture, iPSC, ESC, organoid]
