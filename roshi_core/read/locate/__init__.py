"""Which files hold the samples: paths, archives and the folders that pipelines write."""
