use super::rng;
use crate::club::{LoginKey, Password, check_account_name};
use crate::table::Token;

#[test]
fn a_password_matches_in_any_normal_form_but_only_in_its_own_case() {
    let hash = Password::new("Caf\u{e9}-noir").hash([7; 16]);
    assert!(hash.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{hash}");
    assert!(Password::new("Cafe\u{301}-noir").matches(&hash));
    assert!(!Password::new("caf\u{e9}-noir").matches(&hash));
    assert!(!Password::new("Caf\u{e9}-noir").matches("damaged"));
}

#[test]
fn a_new_password_has_8_to_128_characters() {
    let allowed = [7, 8, 128, 129].map(|n| Password::new(&"я".repeat(n)).check_length().is_ok());
    assert_eq!(allowed, [false, true, true, false]);
    assert!(Password::random(&mut rng(1)).check_length().is_ok());
}

#[test]
fn secrets_are_hidden_from_debug_and_a_key_reads_back() {
    let key = LoginKey::random(&mut rng(1));
    assert_eq!(format!("{key:?} {:?}", Password::new("hunter22")), "LoginKey(..) Password(..)");
    assert_eq!(LoginKey::parse(&key.reveal().to_uppercase()), Some(key));
    assert_eq!(LoginKey::parse(&format!("+{}", &key.reveal()[1..])), None);
}

#[test]
fn names_that_would_mislead_are_reserved() {
    let is_free = |name: &str| check_account_name(&name.parse().unwrap()).is_ok();
    let reserved =
        ["you", "Level5bot", "Guest7", "guestlO", "OPERATOR", "\u{430}dmin", "Server", "10.0.0.1"];
    assert_eq!(reserved.into_iter().find(|name| is_free(name)), None);
    assert!(["Guest", "Guesthouse", "Ann", "Observer", "Айгүл"].into_iter().all(is_free));
}

/// A change would lock every account out of its stored games.
#[test]
fn a_digest_always_gives_the_same_token() {
    let token = Token::from_digest(std::array::from_fn(|index| index as u8 % 2 * index as u8));
    assert_eq!(token.to_string(), "2kbuc-vdwex-fygzh");
}
