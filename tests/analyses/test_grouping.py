def test_widths_are_one_group_and_na_is_a_name(cli, tmp_path):
    (tmp_path / "a.csv").write_text("g,text\n20代,猫\n２０代,犬\nNA,鳥\n,魚\n１００代,亀\nその他（自由）,蛙\n", "utf-8")
    records = cli("keywords", tmp_path / "a.csv", "--by", "g", "--format", "jsonl").records
    groups = [(each["id"], each["documents"]) for each in records]
    assert groups == [("20代", 2), ("100代", 1), ("(blank)", 1), ("NA", 1), ("その他（自由）", 1)]
