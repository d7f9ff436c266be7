use demur_sanitize::mask::{MASK, secrets};

/// Random text made of the pieces, which are separated by `¦`.
fn soup(random: &mut fastrand::Rng, pieces: &str) -> String {
    let pieces: Vec<&str> = pieces.split('¦').collect();
    (0..random.usize(..24)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

/// Each secret is between `«` and `»`. `~~` splits a key's prefix, so that scanners don't take these for real ones.
const SECRETS: &[&str] = &[
    "use «sk~~-ant-api03-abcdEFGH1234abcdEFGH» now",
    "«sk~~-abcdEFGH1234abcdEFGH1234»",
    r#"{"out":"a\n«gh~~p_abcdefghijklmnopqrstuvwxyz0123456789»"}"#,
    "id «AK~~IAABCDEFGH12345678», «xo~~xb-1234-5678-abcdefgh»",
    "«ey~~JhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl».",
    "curl -H 'Authorization: Bearer «abc»' -H \"X-Api-Key: «abcdefghijklmn»\" -u dev:«hunter2» x",
    "Authorization: Basic «ZGV2Omh1bnRlcg==»",
    "\x1b[1;32m«gh~~p_abcdefghijklmnopqrstuvwxyz»\x1b[0m a%20«gh~~p_abcdefghijklmnopqrstuvwxyz» TOKEN_«gh~~p_abcdefghijklmnopqrstuvwxyz»",
    "mysql -u dev -p«hunter2!» shop; find . -print",
    "set AWS_SECRET_ACCESS_KEY «abcd1234/abcd1234+abcd1234»",
    "send Bearer «4f9a2c4f9a2c4f9a» with it",
    "postgres://dev:«p@ss»@db:5432/shop",
    "https://example.com/a?access_token=«abc»&page=2",
    "DB_PASSWORD=«swordfish» STRIPE_KEY='«two words»' ./run; ls",
    "export AWS_SECRET_ACCESS_KEY=«ab/cd+ef»",
    r#"{"apiKey": "«abc»", "name": "shop"}"#,
    r#"-d "{\"password\":\"«abc»\"}""#,
    "password: «hunter2»\nuser: dev",
    "my password is «hunter2!»",
    "login --token «abc» --password=«def» --verbose",
    "-----BEGIN RSA PRIV~~ATE KEY-----«\nProc-Type: 4,ENCRYPTED\n\nMIIEvQIBADANBg+/\n»-----END RSA PRIVATE KEY-----",
    "-----BEGIN PRIV~~ATE KEY-----«\nMIIEvQIBADANBgkqhkiG9w0B»",
    "«QIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQ\n»-----END PRIVATE KEY-----",
];

#[test]
fn secrets_are_masked_and_nothing_beside_them() {
    for marked in SECRETS {
        let marked = marked.replace("~~", "");
        let parts = marked.split(['«', '»']).enumerate();
        let expected: String = parts.map(|(index, part)| if index % 2 == 1 { MASK } else { part }).collect();
        assert_eq!(secrets(&marked.replace(['«', '»'], "")), expected);
        assert_eq!(secrets(&expected), expected);
    }
}

#[test]
fn ordinary_text_is_left_alone() {
    for text in [
        "The token: it expires, and the password is wrong. Basic authentication needs a bearer token.",
        "commit 3f786850e387550fdab836ed7e6dc881de23001b, id 85f6e49f-8cb6-48cf-8b11-98ae3d42307c",
        "src/auth/token.rs:12: let token = lexer.next(); if token == other {}",
        "task-management-service sk-learn-is-a-library npm_config_offline=true",
        "max_tokens=4096 key=name PWD=/home/dev monkey=1 primary_key=id",
        "TOKEN=$GITHUB_TOKEN PASSWORD=\"$(pass show db)\" API_KEY= ./run",
        "grep \"password=\" a.env && echo \"found\"",
        "ssh://git@example.com:22/shop.git http://localhost:3000/@me",
        "docker run -u 1000:1000 shop",
        "grep 'BEGIN PRIVATE KEY' -r .",
    ] {
        assert_eq!(secrets(text), text);
    }
}

#[test]
fn masking_twice_changes_nothing_more() {
    let pieces =
        " ¦\n¦=¦: ¦\"¦'¦\\¦é¦@¦/¦.¦token¦--password¦Bearer ¦a1b2c3d4e5f6¦x://¦-u ¦sk-ant-¦-----¦END ¦PRIVATE KEY";
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..20_000 {
        let text = soup(&mut random, pieces);
        let once = secrets(&text);
        assert_eq!(secrets(&once), once, "{text:?}");
    }
}
