"""Each rule in a sentence, said the first time that it comes up in an evening."""

BLURT = "Shout the word as soon as you know it. First round the board wins."
BLURT_IN_TURNS = "First round the board wins."
TAKING_TURNS = "The others keep quiet. If you are stuck, you may pass, or say: give me a hint."
HINT = "When you are stuck, say: give me a hint."
CONTESTS = {
    "tie-break": "Only they may blurt the next one.",
    "showdown": "Only they may blurt, and the loser goes back.",
    "takeover": "Only they may blurt, for the lead square.",
}
CHALLENGE = "On your own colour you may challenge a pawn ahead, and swap places if you win."
READER = "The Reader sits the turn out, and settles appeals."
NO_SECOND_CHANCES = "One wrong word and you are out until the next Definition."
BIDDING = "On a six, bid how few words you need. The lowest bidder gets one guess: six forward, or six back."
CLAIM = "To claim a word, say your colour or your name, or press your key."
APPEAL = "If I missed yours, say: I said it."
SAVE = "To keep that as a recording, say: save that."
TEAMS = "A team shares a pawn, and any of you may blurt for it."
SOLO = "Shout each word. If you are stuck, say hint, or skip."
BLEFF = "Invent a meaning for each word, to fool the others. Then vote for the true one."
FAMILY = "This is a family game. If there is a rude word in yours, I just ask for it again."
MURMUR = "Murmur into your microphone, starting with: it means. To change it, say redo. Or say: bluff for me."
TURNS = "Come up when I call you, and start with: it means."
JUMPING = "Anybody else who has one: say ready, and your colour."
CHECKING = "Hold Tab to check it, while the others look away."
TYPING = "Type your seat number, and then your definition."
TYPING_ON_PHONES = "Type your definition on your phone."
TYPING_AT_THE_LAPTOP = "At the laptop, type your seat number first."
VOTE = "Vote with just the number, or say repeat."
POINTS = "Two squares for finding the truth, and one for each player you fool."
LATE_APPEAL = "To dispute a ruling, say appeal."
