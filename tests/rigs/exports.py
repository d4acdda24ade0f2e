"""The same three cards, as other tools and other people write them."""

CARDS = [
    ("anchor", "It keeps a ship in one place"),
    ("glacier", "A slow river of ice"),
    ("polar bear", "A big white hunter of seals"),
]


def lines(pattern, top="", bottom="", between="\n"):
    """In `pattern`, {a} is the answer, {c} the clue, {n} the card's number, and {o} three choices: {k} wins."""
    filled = []
    for at, (answer, clue) in enumerate(CARDS):
        options = ["rope", "cloud"]
        options.insert(at, answer)
        filled.append(pattern.format(a=answer, c=clue, n=at + 1, k="ABC"[at], z=at, o=",".join(options), p=options))
    return "\n".join(filter(None, [top, between.join(filled), bottom])) + "\n"


ANKI = "#separator:tab\n#html:true"
TABLE = "| Term | Definition |\n|:--|---|"
KAHOOT = (
    ",Quiz template,,,,,\n,Add questions and answers. Have fun!,,,,,\n\n"
    ",Question - max 120 characters,Answer 1 - max 75 characters,Answer 2 - max 75 characters,"
    'Answer 3 - max 75 characters,"Time limit (sec) - 5, 10 or 20",Correct answer(s) - choose at least one'
)
BLOOKET = (
    '"Blooket\nImport Template",,,,,,,\nQuestion #,Question Text,Answer 1,Answer 2,"Answer 3\n(Optional)",'
    '"Answer 4\n(Optional)","Time Limit (sec)\n(Max: 300 seconds)","Correct Answer(s)\n(Only include Answer #)"'
)
QUIZIZZ = (
    "Question Text,Question Type,Option 1,Option 2,Option 3,Correct Answer,Time in seconds,Answer explanation\n"
    '"Text of the question\n\n(required)",Question Type,Text for option 1,Text,Text,The correct option choice,Time,Why'
)
EXPORTS = {
    "Anki": lines("<b>{c}</b>&nbsp;[sound:x.mp3]\t<div>{a}</div>\tsea ice", f"{ANKI}\n#tags column:3"),
    "Anki, word first": lines("{a}\t{c}<br>", ANKI),
    "Anki, all columns": lines(
        '"#g{n}x"\tBasic\tNature::Cold\t{a}\t{c}\t\ttag{n}',
        f"{ANKI}\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:7",
    ),
    "Anki, named columns": lines("{c};{a};x", "#separator:Semicolon\n#columns:Front;Back;Tags\n#deck:Ours"),
    "Anki, its own names": lines("{a}|{c}", "#separator:Pipe\n# a comment\n#columns:Thing|About"),
    "Anki, colons": lines("{c}:{a}", "#separator::\n#notetype:Basic"),
    "Anki, through a spreadsheet": lines("{c},{a},x{n}", "#separator:tab,,\n#html:true,,\n#tags column:3,,"),
    "Anki, whole cards": lines('{c}\t"{c}\n<hr id=answer>\n{a}"', ANKI),
    "Anki, a picture": lines("{c}\t{a}", ANKI, '"<img src=""a.png"">"\tcat'),
    "Anki, spaces": lines('"{c}" "{a}"', "#separator:Space"),
    "Anki, a header": lines("{c}\t{a}", "#separator:tab\n#Front\tBack"),
    "old Anki": lines("{c}\t{a}\tscience"),
    "Quizlet": lines("{a}\t{c}"),
    "Quizlet, commas": lines("{a},{c}"),
    "Quizlet, semicolons between cards": lines("{a},{c}", between=";"),
    "Quizlet, tabs and semicolons": lines("{a}\t{c}", between=";"),
    "Quizlet, hyphens": lines("{a}-{c}", between="\n\n"),
    "Brainscape": lines("{c},,{a},A note", "Q. Body,Q. Clarifier,A. Body,A. Footnote"),
    "Brainscape, no header": lines('"{c}","{a}"'),
    "front and back": lines("{c},{a}", "Front,Back"),
    "back and front": lines("{a},{c},x", "Front,Back,Tags"),
    "sides": lines("{a};{c}", "Side 1;Side 2"),
    "Q and A": lines("{c},{a}", "Q,A"),
    "Kahoot": lines("{n},{c},{o},20,{n}", KAHOOT, "4,,,,,,"),
    "Blooket": lines("{n},{c},{o},,20,{n}", BLOOKET, "4,,,,,,20,"),
    "Gimkit": lines("{c},{a},x,", "Gimkit Template,,,\nQuestion,Correct Answer,Incorrect Answer 1,Incorrect Answer 2"),
    "Quizizz": lines("{c},Multiple Choice,{o},{n},30,", QUIZIZZ, "Was it fun?,Poll,Yes,No,,,30,"),
    "Quizizz, blanks": lines("{c},Fill-in-the-Blank,{a},,,,30,", QUIZIZZ),
    "letters": lines("{c},{o},{k}", "Question,A,B,C,Answer"),
    "letters for numbered choices": lines("{k}),{c},{o}", "Answer,Question,Choice 1,Choice 2,Choice 3"),
    "letters and a solution": lines(
        "{c},{o},Option {k},Because", "Question,Option A,Option B,Option C,Correct,Solution"
    ),
    "letters and words": lines("{c},A) {p[0]},B) {p[1]},C) {p[2]},{k}) {a}", "Question,A,B,C,Answer"),
    "words for keys": lines("{c},{o},{a}", "question,optionA,optionB,optionC,correctAnswer"),
    "headings for keys": lines("{c},{o},option_{k}", "question,option_a,option_b,option_c,correct_option"),
    "letters in brackets": lines("{c},{o},({k})", "Question,Option (A),Option (B),Option (C),Answer"),
    "choices counted in words": lines("{c},{o},{n}", "Question,First option,Second option,Third option,Answer"),
    "choices named alike": lines("{c},{o},{n}", "Question,Option,Option,Option,Answer"),
    "choices under any names": lines("{n},{c},{o},{k}", "No.,Question,Red,Blue,Green,Answer"),
    "choices under one heading": lines("{c},{o},{k}", "Question,Options,,,Answer"),
    "choices named from zero": lines("{c},x,{o},{n}", "question,option0,option1,option2,option3,answer"),
    "stems and keys": lines("{c},{a},x,y", "Stem,Key,Distractor 1,Distractor 2"),
    "numbers under Question": lines("{n},{c},{a}", "Question,Question Text,Answer"),
    "numbers under Question, and choices": lines("Q{n},x,{c},{o},{k}", "Question,Hint,Question Text,A,B,C,Correct"),
    "a total": lines("{n},{c},{a}", "No,Question,Answer", ",Total,3"),
    "a total of points": lines("{n},{c},{o},{k},2", "No,Question,A,B,C,Answer,Points", "TOTAL:,,,,,,6\n,Sum,,,,,6"),
    "rounds": lines("Round {n}: Nature,\n{c},{a}", "Question,Answer"),
    "each line in one cell": lines('"{a},{c}"', '"answer,definition"'),
    "lines with quotation marks in one cell": lines('"{a},""{c}"""', "answer,definition"),
    "from zero": lines("{c},{o},{z}", "prompt,option1,option2,option3,correct_index"),
    "choices in a cell": lines("{c},A) {p[0]} B) {p[1]} C) {p[2]},{k}", "Question,Options,Answer"),
    "choices between bars": lines("{c},{p[0]}|{p[1]}|{p[2]},{n}", "Question,Choices,Answer"),
    "choices in the question": lines("{c} a) {p[0]} b) {p[1]} c) {p[2]},{k}", "Question,Answer"),
    "wrong answers first": lines("{c},rope,{a}", "Question,Wrong Answer,Right Answer"),
    "a teacher's": lines("{n},{a},noun,{c},Use it", "Week 3,,,,\n#,Vocabulary Word,Part of Speech,Definition,Example"),
    "longer names": lines("{a},{c}", "Key Term / Phrase,Student-Friendly Definition"),
    "a name of its own": lines("{a},{c}", "Thing,Description"),
    "names that we do not know": lines("{a},{c}", "Mot,Définition"),
    "no header, a title and a count": lines("{n}\t{a}\t{c}\teasy", "Our words"),
    "dashes": lines("{a} - {c}"),
    "dashes, clue first": lines("{c} \u2014 {a}"),
    "dashes under a header": lines("{a} \u2013 {c}", "Term \u2013 Definition"),
    "dashes from a word processor": lines("{n}.\t{a}- {c}", "Unit 3"),
    "dashes, and one in the title": lines("{a} - {c}", "Science words - week 3\n"),
    "colons": lines("{a}: {c}"),
    "double colons": lines("{c} :: {a}"),
    "dashes of several kinds": lines("{a} - {c}").replace(" - ", "- ", 1),
    "numbered questions": lines("{n}. {c}\n   **Answer:** {a}\n", "Here you go:"),
    "answers in the line": lines("{n}. {c} Answer: {a}"),
    "Q and A in a line": lines("Q: {c} A: {a}"),
    "Q and A with full stops": lines("Q{n}. {c}\nA. {a}\n"),
    "Aiken": lines("{c}\nA. {p[0]}\nB. {p[1]}\nC. {p[2]}\nANSWER: {k}\n"),
    "signs": lines("{a} = {c}"),
    "a chat's list": lines("{n}. **{a}** \u2013 {c}", "Sure \u2013 here they are!\n", "\nWant more \u2013 just ask."),
    "a chat's questions": lines("**Q{n}:** {c}\n**A{n}:** {a}\n", "Here you go:"),
    "a chat's quiz": lines("Question: {c}\nA) {p[0]}\nB) {p[1]}\nC) {p[2]}\nAnswer: {k}\n"),
    "Markdown": lines("| **{a}** | {c} |", f'Here is "your" table, with a term, definition:\n\n{TABLE}', "Any more?"),
    "Markdown, no outer bars": lines("{c} | `{a}`", "Front | Back\n--- | ---"),
    "Markdown, an empty header": lines("| {a} | {c} |", "| | |\n|-|-|"),
    "Markdown, a table for each topic": lines("## Part {n}\n" + TABLE + "\n| {a} | {c} |\n"),
    "Markdown, fenced": lines("| {a} | {c} |", f"```markdown\n{TABLE}", "```"),
    "fenced": lines("{c},{a}", "The columns are, word, definition\n\n```csv\nFront,Back", "```\nSave it, and enjoy!"),
    "fenced, no header": lines("{a}\t{c}", "Here:\n~~~", "~~~\nThen run:\n```sh\nvoice-blurt\n```"),
    "fenced in parts": lines("```\nword,clue\n{a},{c}\n```\nAnd more:"),
    "fenced, through a spreadsheet": lines("{a},{c}", "```csv,\nword,clue", "```,"),
    "fenced, in a list": lines(
        "    {a},{c}", '1. Save this 12" list:\n    ```csv name=a.csv\n    word,clue', "    ```"
    ),
    "fenced, and never opened": lines("{a},{c}", "word,clue", "```"),
    "fenced, and never closed": lines("{a};{c}", "```"),
}
