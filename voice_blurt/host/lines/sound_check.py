"""The lines of the sound check, and of seating the phones."""

HEADING = "Sound check"
PHRASE = "Jumping jellyfish! I know it! The prize is mine!"  # the same for all, so that only their voices differ
QUIET = "Sound check. Quiet, please, while I listen to my own voice in this room."
QUIET_THEN_SHOUT = f"Sound check. When I call you, shout: {PHRASE}"
ONLY_FOR = f"Sound check for {{names}}. When I call you, shout: {PHRASE}"
SHOUTS = (
    "{name}, shout it!",
    "{name}, now you!",
    "{name}, wake the neighbours!",
    "{name}, like you mean it!",
    "{name}, raise the roof!",
    "{name}, scare the cat!",
)
SHOUT_NEW = f"{{name}}, let me learn your voice. Shout: {PHRASE}"
SHOUT_AGAIN = f"Louder, {{name}}! Shout: {PHRASE}"
SAY_HELLO = "{name}, say hello."
UNHEARD = "I could not hear {names}."
TRY_AGAIN = "Say sound check at any time to try again."
SKIPPED = "No sound check, then."
SEATED = "We play with {setup}."
KNOWN = "Splendid. Now I know your voices."
ALIKE = "{names} sound alike to me, so I will ask more often which it was."
MIXED_UP = "I keep mixing up {names}. Say sound check, and I will learn your voices again."
VOICE_UNKNOWN = "I could not learn the voice of {names}, so for now I will ask who had each word."
ONE_MICROPHONE = "One microphone for everybody."
SCAN_HEADING = "Scan the code to take your seat"
SCAN = "Scan the code on the screen with your phone."
NO_PHONE = "No phone for {names}. The code to scan is under Players on the big screen."

# The same, for `record` and `doctor`
RECORDER_PHRASE = "Red, yellow, green and blue"
RECORDER_QUIET = "Please keep quiet for a moment, while the microphones learn how my voice sounds in this room."
DOCTOR_TEST = "This is the host of Voice Blurt. Now say a word into each microphone."


def shout(turn: int) -> str:
    return SHOUTS[turn % len(SHOUTS)]
