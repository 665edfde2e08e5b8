from roshi_core.read.locate.triplets import loose_samples


def test_uploads_of_one_name_can_be_named_and_keep_their_endings(tmp_path):
    paths = [tmp_path / path for path in ("1/counts.v2.csv.gz", "2/counts.v2.csv.gz", "3/other.h5ad")]
    for path in paths:
        path.parent.mkdir()
        path.touch()
    first, second = loose_samples(paths)
    assert first.file_names("control") | second.file_names("treated") == {
        paths[0]: "control.csv.gz",
        paths[1]: "treated.csv.gz",
    }
    assert loose_samples(paths[1:]) == []
    assert loose_samples(paths[1:], beside=paths[:1]) == [second]
