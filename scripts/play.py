"""Gets whatever Voice Blurt needs, then starts it. Arguments go on to `voice-blurt`.

python3 scripts/play.py
python3 scripts/play.py play --players Ann,Bo,Cy
"""

import sys

from prepare import FOR_PLAYING, become, prepare

if __name__ == "__main__":
    try:
        prepare("whisper", FOR_PLAYING, extra_is_optional=True)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"The set-up failed: {error}")
    become("voice_blurt", sys.argv[1:])
