use omok::{Language, say};

use crate::{
    cause::SourceCause::{self, *},
    limits::{ARCHIVE_NESTING, GAME_BYTES, UNPACKED_BYTES, UNPACKED_RATIO},
    options::Form,
};

#[rustfmt::skip]
pub fn cause(cause: &SourceCause, language: Language) -> String {
    let forms = Vec::from_iter(Form::ALL.iter().map(|form| form.name())).join(", ");
    let (most, unpacked) = (GAME_BYTES >> 20, UNPACKED_BYTES >> 30);
    match cause {
        Io(detail) => say!(language, "cannot read: {detail}", "읽을 수 없습니다: {detail}"),
        Empty => say!(language,
            "no board found, and no game: the input is empty",
            "입력이 비어 있어 바둑판도 기보도 찾지 못했습니다"),
        Binary => say!(language,
            "this is binary data, or UTF-16 without a byte order mark",
            "텍스트가 아닌 이진 데이터이거나 BOM이 없는 UTF-16입니다"),
        Tar => say!(language,
            "tar files are not read; unpack it, or pack its files as zip",
            "tar 파일은 읽지 않습니다. 압축을 풀거나 zip으로 묶어 주세요"),
        NoForm(text) => say!(language,
            "no board and no game in any known form ({forms}) starts with {text}",
            "읽을 수 있는 형식({forms})의 바둑판이나 기보를 찾지 못했습니다. 시작 부분: {text}"),
        OtherKeys(keys) => say!(language,
            "this JSON has neither a `board` nor a list of `moves`; its keys are {keys}",
            "이 JSON에는 `board`도 `moves` 목록도 없습니다. 들어 있는 키: {keys}"),
        NoMember => say!(language,
            "the archive holds no file that can be read here",
            "압축 파일 안에 읽을 수 있는 파일이 없습니다"),
        SeveralFiles => say!(language,
            "the archive holds several files where one is expected",
            "파일이 하나여야 하는데 압축 파일 안에 여러 개 있습니다"),
        NotGames => say!(language, "this is a board, not a game record", "기보가 아니라 바둑판입니다"),
        Stray { form, text } => say!(language,
            "this input is read as {form}, and {text} is no part of that; keep each form in a file of its own",
            "{form} 형식으로 읽는 중에 맞지 않는 내용이 나왔습니다: {text}. 형식이 다르면 파일을 나누어 주세요"),
        Syntax { language: syntax, detail } => say!(language,
            "broken {syntax}: {detail}",
            "{syntax} 형식이 잘못되었습니다: {detail}"),
        TooLong { limit } => {
            let limit = limit >> 20;
            say!(language,
                "the line or the game is longer than the limit of {limit} MiB",
                "줄이나 대국이 한도인 {limit} MiB보다 깁니다")
        }

        Damaged(detail) => say!(language,
            "the archive is damaged: {detail}",
            "압축 파일이 손상되었습니다({detail})"),
        Encrypted => say!(language, "it is encrypted", "암호가 걸려 있습니다"),
        Method => say!(language,
            "it is packed by another method than deflate",
            "deflate가 아닌 방식으로 압축되어 있습니다"),
        Outside { bytes } => say!(language,
            "{bytes} bytes lie outside the archive, as if another file were joined to it",
            "{bytes}바이트가 압축 영역 밖에 있습니다. 다른 파일이 이어 붙은 듯합니다"),
        TooDeep => say!(language,
            "archives are nested more than {ARCHIVE_NESTING} deep, which is the limit",
            "압축 파일의 중첩 깊이가 한도인 {ARCHIVE_NESTING}단계를 넘습니다"),
        TooLarge => say!(language,
            "it unpacks to more than {unpacked} GiB and {UNPACKED_RATIO} times its size, which is the limit",
            "압축을 풀면 한도인 {unpacked} GiB와 원래 크기의 {UNPACKED_RATIO}배를 모두 넘습니다"),
        TooLargeToHold => say!(language,
            "a zip archive of more than {most} MiB must be a file of its own",
            "{most} MiB가 넘는 zip은 파이프나 다른 압축 파일을 거치지 말고 파일로 직접 지정해 주세요"),
    }
}
