use morphscope_cluster::{canonical_duration, canonical_quantity};

#[test]
fn quantities_take_the_largest_suffix_without_a_fraction() {
    let table = [
        ("0.5", "500m"),
        ("2000m", "2"),
        ("1000", "1k"),
        ("1.500", "1.500"),
        ("12e6", "12e6"),
        ("1.5Gi", "1536Mi"),
        ("2048Mi", "2Gi"),
        ("1000Mi", "1000Mi"),
        ("1.1Gi", "1181116006400m"),
        ("0Gi", "0"),
    ];
    for (written, canonical) in table {
        assert_eq!(canonical_quantity(written).as_deref(), Some(canonical), "{written}");
    }
    for bad in ["", "1GB", "1 Gi", "1e", "1e2147483647"] {
        assert_eq!(canonical_quantity(bad), None, "{bad}");
    }
}

#[test]
fn durations_spell_out_every_smaller_unit() {
    let table =
        [("1h", "1h0m0s"), ("90s", "1m30s"), ("1.5s", "1.5s"), ("0.5s", "500ms"), ("0", "0s"), ("-10s", "-10s")];
    for (written, canonical) in table {
        assert_eq!(canonical_duration(written).as_deref(), Some(canonical), "{written}");
    }
    for bad in ["", "5", "1d", "h"] {
        assert_eq!(canonical_duration(bad), None, "{bad}");
    }
}
