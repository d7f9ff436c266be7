use demur_sanitize::mask::{MASK, command, head, secrets};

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
    "The wifi password is «swordfish». Try it.",
    "login --token «abc» --password=«def» --verbose",
    "-----BEGIN RSA PRIV~~ATE KEY-----«\nProc-Type: 4,ENCRYPTED\n\nMIIEvQIBADANBg+/\n»-----END RSA PRIVATE KEY-----",
    "-----BEGIN PRIV~~ATE KEY-----«\nMIIEvQIBADANBgkqhkiG9w0B»",
    "«QIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQ»\n-----END PRIVATE KEY-----",
];

/// Those above, and the forms that the program's own tests paste into a session.
fn forms() -> impl Iterator<Item = String> {
    let pasted = include_str!("../../../tests/fixtures/secrets.txt").lines().filter(|line| !line.starts_with('#'));
    SECRETS.iter().copied().chain(pasted).map(|marked| marked.replace("~~", "").replace('⏎', "\n"))
}

fn plain_and_masked(marked: &str) -> (String, String) {
    let parts = marked.split(['«', '»']).enumerate();
    (marked.replace(['«', '»'], ""), parts.map(|(index, part)| if index % 2 == 1 { MASK } else { part }).collect())
}

#[test]
fn secrets_are_masked_and_nothing_beside_them() {
    let wrong: Vec<String> = forms()
        .map(|marked| plain_and_masked(&marked))
        .filter(|(plain, expected)| secrets(plain) != *expected || secrets(expected) != *expected)
        .map(|(plain, _)| format!("{plain}\n  became {}", secrets(&plain)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_cut_anywhere_leaves_no_part_of_a_secret() {
    for (plain, expected) in forms().map(|marked| plain_and_masked(&marked)) {
        for cut in 0..plain.len() {
            let kept = head(&plain, cut);
            assert!(expected.starts_with(kept.trim_end_matches(MASK)), "{kept}");
        }
    }
}

#[test]
fn a_command_keeps_all_that_the_shell_would_run() {
    for marked in [
        "API_TOKEN=«abc» tox -e py",
        "export DB_PASSWORD=«Pa$$w0rd»;just test",
        "DB_PASSWORD='«$ecr3t Pa;ss»' just test && git commit -m x",
        r"DB_PASSWORD=«a\&b» just test|tail",
        "sh -c 'API_TOKEN=«abc» just test'",
        "psql 'postgres://app:«Xk3$9,f&q»@db/x' -f a.sql > out.txt",
        "curl -H \"Cookie: «a=b; sid=c»\" localhost | tee out.txt",
        "docker run -e 'DB_PASSWORD=«two words»' shop",
        "echo password: «abc» > a.yml",
        "TOKEN=$(just token) PASSWORD=\"a$(just pw)\" SECRET=`just secret` make",
        "grep -r token | base64 | head",
    ] {
        let (plain, expected) = plain_and_masked(marked);
        assert_eq!(command(&plain), expected);
        assert_eq!(command(&expected), expected);
    }
}

#[test]
fn nearly_every_random_word_is_masked() {
    let base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut random = fastrand::Rng::with_seed(5);
    for (alphabet, length) in [(&base64[..62], 20), (&base64[26..62], 24), (base64, 40), ("0123456789abcdef", 32)] {
        let mut word =
            || String::from_iter((0..length).map(|_| random.choice(alphabet.chars().collect::<Vec<_>>()).unwrap()));
        let missed = (0..1000).filter(|_| secrets(&format!("try {} now", word())).len() > 20).count();
        assert!(missed <= 30, "{missed} of 1000 in {alphabet}");
    }
}

#[test]
fn a_long_run_of_keywords_is_read_to_its_end() {
    for piece in ["token=$A,", "a/", "a:", "x://", "pass ", "eyJ.", "\"key\":\"", "BEGIN "] {
        let text = format!("{}\npassword: hunter2", piece.repeat(10_000 / piece.len()));
        assert!(secrets(&text).ends_with("password: [masked]"), "{piece}");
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
        "password: string; token: Option<String>, apiKey: process.env.API_KEY, secret = load(\"a\")",
        "The password is hashed. My password is wrong, and the API key is in config2.yaml.",
        "TOKEN_FILE=creds token_count: 12 --- PASS: TestParse (0.01s) -H \"Authorization: Bearer $TOKEN\"",
        "date -u +%Y-%m-%dT%H:%M:%SZ; A_TOKEN=$GH_TOKEN B_TOKEN=$GH_TOKEN make",
        "getUserByIdV2OrNull XMLHttpRequestUpload convertUtf8ToUtf16LE x86_64-unknown-linux-gnu",
        "/var/folders/zq/k3x9w7qzj2vb8xkq4mzt0000gn/T/a.txt dist/index-Bx7kQz2mWv9pLr4T.js",
        "image@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
        "mysql -u dev -p shop; mkdir -p a/b; docker login --password-stdin -u dev",
        "grep 'BEGIN PRIVATE KEY' -r .",
    ] {
        assert_eq!(secrets(text), text);
    }
}

#[test]
fn masking_twice_changes_nothing_more() {
    let pieces = " ¦\n¦=¦: ¦\"¦'¦\\¦é¦@¦/¦.¦token¦--password¦Bearer ¦a1b2c3d4e5f6¦x://¦-u ¦sk-ant-¦-----¦END ¦PRIVATE KEY¦Cookie¦ is ¦mysql -p¦$¦;¦|¦`¦Xk3qZ9vB7wJ2mP5t¦(¦<";
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5_000 {
        let text = soup(&mut random, pieces);
        let once = secrets(&text);
        assert_eq!(secrets(&once), once, "{text:?}");
        let once = command(&text);
        assert_eq!(command(&once), once, "{text:?}");
    }
}
