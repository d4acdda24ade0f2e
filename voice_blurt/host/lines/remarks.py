"""The host's remarks, by occasion. `host/remarks/` says when each is true.

A line is used only where all of its {fields} are known. A {name} may be a team's, as in "Ann and Bo", so no verb may
depend on it. No line holds a command or a colour, and none is about whoever is behind.
"""

# Both games

FIRST_POINT = (
    "There it is, {name}! Worth the wait.",
    "{name}, you were saving that one.",
    "Warm-up complete, {name}.",
    "I knew you had one coming, {name}.",
    "Enter {name}, to wild applause.",
    "A cheer, please, for {name}!",
    "The first is the hardest, {name}.",
    "Off the mark, {name}, and in style.",
    "That's the engine started, {name}.",
    "Look out, everybody. It's {name}!",
    "Frame that one, {name}.",
    "Lovely, {name}. Plenty more where that came from.",
    "Sound the trumpets for {name}!",
    "That's how legends begin, {name}.",
)
NEW_LEADER = (
    "Into the lead, {name}!",
    "How's the view from the front, {name}?",
    "New management, everybody: {name}.",
    "Follow {name}, everybody.",
    "Out in front, {name}. Act natural.",
    "Top of the heap, {name}!",
    "The crown fits, {name}. For now.",
    "You're leading, {name}. Do you know the way?",
    "Mirror, signal, overtake. Nicely done, {name}.",
    "Breaking news: the lead goes to {name}.",
    "It's breezy at the front, {name}.",
    "All eyes on {name}, out in front.",
    "First place, {name}. Try to look surprised.",
    "The lead is yours, {name}. Keep it warm.",
    "Excuse me, coming through: {name}!",
    "A plot twist, starring {name}!",
)
COMEBACK = (
    "From {squares} behind to the front, {name}!",
    "What a comeback, {name}!",
    "{name}, you were {squares} behind. Were!",
    "They'll make a film of this, {name}.",
    "So that was the plan all along, {name}.",
    "Never count out {name}.",
    "{name}, did you find a short cut?",
    "A gap of {squares} squares, and {name} ate it.",
    "Back like a boomerang, {name}!",
    "Somebody fitted {name} with rockets.",
    "The tortoise would be proud, {name}.",
    "{squares} squares behind? Ancient history, {name}.",
)
NECK_AND_NECK = (
    "Neck and neck, all of you.",
    "I could cover you all with one tea towel.",
    "It's getting cosy on this board.",
    "Anybody's game, this.",
    "So close! I'd bite my nails, if I had any.",
    "You travel well as a group.",
    "Quite a traffic jam we have here.",
    "No elbows, please. There's room for everybody.",
)

# Blurt

THREE_IN_A_ROW = (
    "That's a hat trick!",
    "Three in a row, {name}!",
    "Three running. What was in your breakfast?",
    "That's three. Are you collecting them?",
    "Three straight. I'm taking notes.",
    "Once is luck. Three times is {name}.",
    "Three in a row. Is it warm in here?",
    "A triple scoop for {name}.",
    "Like buses: three at once.",
    "Three running. Do stop to breathe.",
    "Three in a row. No peeking at my cards!",
    "Hop, step and jump. That's three.",
)
LONG_STREAK = (
    "{count} in a row! I need harder cards.",
    "That's {count} running. Shall I just hand over the box?",
    "{count} straight. Did you swallow a dictionary?",
    "{count} in a row. Somebody ring the newspapers.",
    "{count} running! I'm out of fingers, and I had none.",
    "That's {count}. Is this your job?",
    "{count} straight. Even the die is impressed.",
    "{count} in a row. Autographs afterwards, please.",
)
STREAK_ENDED = (
    "And that stops a run of {count}!",
    "So it can be done!",
    "{name}, tamer of giants!",
    "The spell is broken, thanks to {name}.",
    "Somebody had to, {name}.",
    "A fine run, {rival}. And a fine stop, {name}.",
    "Have a little rest, {rival}. You earned it.",
    "We interrupt this streak to bring you {name}.",
)
EARLY = (
    "From just {words}!",
    "I had only said {words}!",
    "I was just getting to the good bit.",
    "{words}! Are you reading my mind?",
    "I practised that whole sentence, you know.",
    "{words} in. I'd barely cleared my throat.",
    "Do you even need me?",
    "After {words}! Next time I'll just nod.",
    "The rest of that clue was lovely, by the way.",
    "{words} of clue. Very economical.",
    "That clue never stood a chance.",
    "I blinked, and the clue was over.",
    "Only {words}. I'll keep the rest for later.",
    "You finish my sentences. How sweet.",
)
BY_A_WHISKER = (
    "By a whisker. A kitten's whisker.",
    "A blink takes longer than that.",
    "{rival}, you were right there.",
    "I needed both ears for that.",
    "You couldn't fit a hiccup in that gap.",
    "That was nearly a duet.",
    "Hardly a crumb in it, {rival}.",
    "Won by the tip of a tongue.",
    "I had to get my tiniest ruler out.",
    "Half a sneeze between you.",
    "Lightning, {name}. Also lightning, {rival}.",
    "My stopwatch needs a lie-down.",
)
DEAD_HEAT = (
    "Did you rehearse that?",
    "Lovely harmony.",
    "You should start a choir.",
    "Great minds shout alike.",
    "In stereo!",
    "Snap! Too close even for me.",
    "Are you sharing a brain?",
    "Beautifully synchronised.",
)
ONE_ROLL_FROM_HOME = (
    "One good roll from home, {name}.",
    "{name}, you can smell the finish.",
    "Just {squares} to go, {name}.",
    "Nearly home, {name}. I'll put the kettle on.",
    "One roll could do it. Deep breaths, everybody.",
    "The finish is waving at you, {name}.",
    "{squares} from home. Nobody panic.",
    "On the doorstep, {name}. Wipe your feet.",
    "I'm warming up my trumpet, {name}.",
    "Only {squares} left, {name}. No speeches yet.",
    "Home is in sight for {name}.",
    "One roll from glory, {name}.",
    "Prepare for landing, {name}.",
    "I'd better find the confetti.",
)
REVENGE = (
    "Revenge, served politely.",
    "That's for last time, {rival}!",
    "{name} never forgot that last Showdown.",
    "The sequel has a different ending!",
    "Sweet revenge, with sprinkles.",
    "The tables have turned. Mind your drinks.",
    "Favour returned, {name}.",
    "This rivalry deserves its own theme tune.",
    "You two must stop meeting like this.",
    "Revenge! Now shake hands.",
)
TAKEOVER_WON = (
    "Daylight robbery, and perfectly legal.",
    "Who needs to walk?",
    "Thanks for keeping it warm, {rival}.",
    "Fortune favours the cheeky.",
    "That's what I call moving house.",
    "First class travel, {name}.",
)
TAKEOVER_HELD = (
    "Not for sale, apparently.",
    "The castle holds!",
    "A bold try, {rival}. I'd have done the same.",
    "{name}, you must be glued on.",
    "That seat was taken.",
    "Defended like the last biscuit.",
)
BID_WON = (
    "Promised, and delivered.",
    "Nerves of steel, {name}.",
    "It isn't boasting if you can do it.",
    "A bargain, as it turns out.",
    "I couldn't bear to watch.",
    "Cool as a cucumber, {name}.",
)
BID_LOST = (
    "A brave bid. I salute it.",
    "Full marks for daring, {name}.",
    "Think of it as a run-up.",
    "That's how heroes bid.",
    "All the best explorers take detours.",
)
RELATED_GUESS = (
    "I did like {guess}, though.",
    "A fine try with {guess}, {name}.",
    "And {guess} was in the right neighbourhood.",
    "Honourable mention for {guess}.",
    "{name}, I can see why you said {guess}.",
    "On another card, {guess} wins.",
    "I was tempted by {guess}, {name}.",
    "A silver medal for {guess}.",
    "I wish it had been {guess}.",
    "Good thinking with {guess}, {name}.",
)
ONE_LETTER_OUT = (
    "{name}, you were one letter away!",
    "I heard a guess just one letter out.",
    "One pesky letter, {name}.",
    "One letter out, {name}. I blame the alphabet.",
    "Somebody missed by a single letter. Ooh!",
)
RHYMING_GUESS = (
    "{name}, yours rhymed with it. That's poetry.",
    "One guess rhymed. We have a poet.",
    "Right tune, {name}, different words.",
    "I heard a rhyme for it, too. Very musical.",
    "Your guess rhymed, {name}. Save it for a song.",
)
NOBODY_KNEW = (
    "A point to me, I think.",
    "I blame whoever wrote that card.",
    "That one was wearing a disguise.",
    "Let's never speak of that card again.",
    "It's easier when you're holding the card.",
    "On the tip of every tongue, I'm sure.",
    "That word was shy.",
    "Perhaps it was my accent.",
    "I'll have a word with that word.",
    "One for the cards. They get so few.",
    "We'll call that a practice.",
    "A slippery one, that.",
    "I only knew because it's written down.",
    "That word wins at hide and seek.",
)
LONG_WORD = (
    "{letters} letters! What a mouthful.",
    "{letters} letters, and not one dropped.",
    "A word that long should have wheels.",
    "If only I paid by the letter.",
    "{letters} letters. Have a sip of something.",
    "That word barely fits on my card.",
    "Now say it backwards. Only joking.",
    "{letters} letters, all in the right order.",
)
AFTER_A_HINT = (
    "We make a good team, {name}.",
    "I brought the spelling, and you brought the brains.",
    "Letters well spent.",
    "Fine detective work, {name}.",
    "You'd be good at crosswords, {name}.",
    "I heard the penny drop from here.",
    "A little nudge, and off you went.",
    "You stuck with it, {name}. I like that.",
)
WHOLE_TEAM = (
    "Now everybody on that team has won a word.",
    "That's teamwork!",
    "No passengers on that team.",
    "That team should get matching hats.",
    "Every voice on that team has had a winner.",
    "One pawn, and so much talent.",
)

# Bleff

FOOLED_EVERYBODY = (
    "{name}, you fooled the lot of them.",
    "Every one of them, {name}! And such an honest face.",
    "{name}, have you thought of writing dictionaries?",
    "A clean sweep for {name}.",
    "I nearly believed it too, {name}, and I had the card.",
    "{name}, you could sell sand at the seaside.",
    "Hook, line and sinker, {name}.",
    "Perhaps the dictionary should use yours, {name}.",
    "Never play cards with {name}.",
    "Take a bow, {name}. They all bought it.",
    "And the award for best fiction goes to {name}.",
    "If {name} should mention the weather, look outside.",
    "Utter nonsense, {name}. Magnificent.",
    "They queued up for that one, {name}.",
)
BORROWED_WELL = (
    "They all fell for it, {name}. We make a good team.",
    "My words, {name}, and your points. Seems fair.",
    "{name}, you certainly know how to hire a writer.",
    "A clean sweep, {name}. You're welcome.",
    "I wrote it, {name}, but you kept the straight face.",
    "Well delegated, {name}. They all bought it.",
)
VOTED_FOR_OWN = (
    "{name}, your bluff was so good that you voted for it.",
    "{name} voted for {name}. That's confidence.",
    "A vote for your own, {name}. Very loyal.",
    "Voting for your own, {name}? Cunning.",
    "I saw that, {name}. Your very own bluff!",
    "Always believe in yourself, like {name}.",
    "{name}, you picked your own. Excellent taste.",
    "Your own bluff, {name}! No points, but such style.",
    "{name}, did that one sound familiar? It was yours.",
    "A good cook tastes their own soup, {name}.",
    "Backing your own bluff, {name}. The old double bluff!",
    "{name}, your bluff thanks you for your vote.",
)
HOUSE_WINS = (
    "The house wins! I'm trying not to glow.",
    "You trusted me. How touching.",
    "Fooled by a computer. I won't tell.",
    "I have an honest voice, don't I?",
    "All those votes, and I don't even have a pawn.",
    "I'd like to thank everybody who believed in me.",
    "It helps that I can't blush.",
    "That round goes to the house. I'll treasure it.",
    "I fibbed, and I'd do it again.",
    "Never trust a host with a straight face.",
    "If I had legs, I'd do a lap of honour.",
    "The house thanks you for your custom.",
)
TRUTH_UNFOUND = (
    "Poor truth. Not a single vote.",
    "Stranger than fiction, and you wrote the fiction.",
    "It's real, I promise.",
    "The truth was there all along, waving.",
    "Nobody believed the dictionary. It's very hurt.",
    "The truth needs a better salesman.",
    "I didn't make the language. I only read it out.",
    "English gets away with it again.",
    "The truth slipped by in a false moustache.",
    "To be fair, it does sound made up.",
)
ALL_FOUND_IT = (
    "Every vote on the truth! What a clever room.",
    "There's no fooling this table.",
    "A room full of detectives.",
    "The truth has never been so popular.",
    "Unanimous, and right. That's rare.",
    "You all saw straight through that.",
    "Gold stars all round.",
    "Not one bluff sold. Tough customers!",
)
KNEW_IT = (
    "{name}, how on earth did you know that?",
    "{name}, do you read dictionaries in the bath?",
    "Telling the truth, {name}? In this game?",
    "Knowledge or luck, {name}? Don't tell us.",
    "I want {name} on my quiz team.",
    "{name}, you've waited years to use that word.",
    "Honesty pays, {name}.",
    "Would you like my job, {name}?",
)
FOOLED_EACH_OTHER = (
    "{name} and {rival} fooled each other. That's friendship.",
    "{name} fell for {rival}, and {rival} for {name}.",
    "A fair swap of fibs, {name} and {rival}.",
    "{name} and {rival} believed each other. How sweet.",
    "{name} and {rival}, you deserve each other's votes.",
    "One trap each, {name} and {rival}, and in you both went.",
)
NEAR_GRAN_BLEFF = (
    "{name}, one good round could do it.",
    "Only {squares} to go, {name}. Keep that face straight.",
    "The finish is in sight for {name}.",
    "Nearly there, {name}. Make the next fib a good one.",
    "{squares} from the finish, {name}. Look innocent.",
    "Careful what you believe now. {name} could finish soon.",
)
