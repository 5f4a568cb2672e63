use morphscope_cty::Number;

fn number(text: &str) -> Number {
    Number::parse(text).unwrap()
}

/// Seeded finite floats of every magnitude.
fn floats() -> impl Iterator<Item = f64> {
    let next = |state: &u64| Some(state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407));
    std::iter::successors(Some(7), next).map(f64::from_bits).filter(|float| float.is_normal()).take(300)
}

#[test]
fn literals_print_as_written() {
    for text in ["0", "-0", "0.1", "-12.5", "9007199254740993", "123456789012345678901234567890.000000001"] {
        assert_eq!(number(text).to_plain_string(), text);
    }
    assert_eq!(number("1e3").to_plain_string(), "1000");
    assert_eq!(number("+.5").to_plain_string(), "0.5");
}

#[test]
fn other_text_is_refused() {
    for text in ["", ".", "1_000", "0x10", "1e", " 1", "NaN", "--1", "1e999999999"] {
        assert_eq!(Number::parse(text), None, "{text}");
    }
}

#[test]
fn go_layouts() {
    assert_eq!(number("12345678901").to_go_g(10), "1.23456789e+10");
    assert_eq!(number("111122223333").to_go_g(10), "1.111222233e+11");
    assert_eq!(number("1000000000").to_go_g(10), "1000000000");
    assert_eq!(number("0.00001").to_go_g(10), "1e-05");
    assert_eq!(number("1048576").to_go_shortest(), "1.048576e+06");
    assert_eq!(number("999999").to_go_shortest(), "999999");
    assert_eq!(number("2.5").to_go_f(0), "2");
    assert_eq!(number("0.996").to_go_f(2), "1.00");
    assert_eq!(number("1234.5").to_go_e(2), "1.23e+03");
}

#[test]
fn fractions_are_equal_when_they_print_alike() {
    assert_eq!(number("0.1"), Number::from_f64(0.1));
    assert!(number("0.1").compare(&Number::from_f64(0.1)).is_lt());
    assert_eq!(number("0.1").to_f64(), (0.1, false));
    assert_eq!(number("0.5").to_f64(), (0.5, true));
}

#[test]
fn int64_limits() {
    assert_eq!(number("-9223372036854775808").to_i64(), Some(i64::MIN));
    assert_eq!(number("9223372036854775808").to_i64(), None);
    assert_eq!(number("1.5").to_i64(), None);
}

#[test]
fn floats_round_trip_and_agree_with_the_hardware() {
    for (a, b) in floats().zip(floats().skip(1)) {
        let (x, y) = (Number::from_f64(a), Number::from_f64(b));
        assert_eq!(x.to_f64(), (a, true));
        assert_eq!(x.to_go_shortest().parse(), Ok(a));
        assert_eq!(Some(x.compare(&y)), a.partial_cmp(&b));
        assert_eq!(x.checked_add(&y).unwrap().to_f64().0, a + b);
        if (a / b).is_normal() {
            assert_eq!(x.checked_div(&y).unwrap().to_f64(), (a / b, true));
        }
    }
}
