"""What counts as a swear word or a slur (rule F15)."""

import pytest

from voice_blurt.decks.reading import DATA
from voice_blurt.rules.swearing import is_rude, masked

RUDE = {
    "forms": "SHIT, Fucking hell, bitches, pissed off, wankers, a crappy hat, twats, damned, shagging, arses, sluts",
    "compounds": "bullshit, motherfucker, dickhead, dumbass, asshat, abso-fucking-lutely, a clusterfuck, shithouse",
    "stretched": "fuuuuuck, shiiit, shiit, asssss, craaap, piiisss, wannnker",
    "signs": "sh1t, $hit, a$$, a55hole, b!tch, bo11ocks, p1ss, @ss, sh!t!, wh0re, pu$$y, f4g",
    "starred": "f*ck, f**k, s***, ****, f***ing, *shit*, **ck, f#ck, f@#k, sh-t, c_nt, f--k, a**, shi*",
    "spaced": "f u c k, s.h.i.t, a f-u-c-k-i-n-g hat, a s s, a p i s s pot, fu ck, sh it",
    "misspelt": "fck, fuk, phuck, fking, fvck, btch, biatch, wtf, effing",
    "other letters": "fück, \uff46\uff55\uff43\uff4b, fu\u0441k, sh\u200bit",
    "phrases": "bloody hell, what the hell, jerking off, sod off",
    "slurs": "niggers, n1gga, a faggot, a paki, retards, a tranny, kikes, a chink, a dyke, a spastic",
    "two senses": "a big ass, huge tits, great tits, a cock, a dick, you prick, a pussy, my ass's hat, a horse's ass",
    "with an animal for cover": "a bird with big tits, a chicken's massive cock, a mule with a hairy ass, dads dick",
    "playground": "a cockwomble, an arsewipe, a nob head, a cvnt, a slvt, a poof",
}
INNOCENT = (
    "Scunthorpe, an assassin, a cockerel, shiitake, a blue tit, two blue tits, a Shiite, a classic bass, to assess,"
    " a cocktail, a peacock, cocky, Dickens, a dicky bow, a title, to titter, a swanky wristwatch, saltwater, scrap,"
    " a crape, to snigger, Niger, a niggle, a raccoon, spicy, a fire retardant, cumin, a cucumber, Sussex, arsenic,"
    " a shuttlecock, a pussy willow, spotted dick, a wild ass, to prick your finger, a chink in a wall, a sea dyke,"
    " to cock your head, a demon from hell, a bloody nose, Homo sapiens, the pen is red, it's hit, a mishit, 455 sheep,"
    " a *very* big hat, 2*3, wow!!!, a!!!, an A B C book, a bit cheap, a wash it needs, a finish item, a t-shirt,"
    " a male donkey, a male ass, a jackass penguin, a cockpit, Penistone, a shih tzu, a grass hole, a damning report,"
    " a cock's comb, a ball cock, a van dyke beard, a poof of smoke, a big blue tit, a giant cockroach, a door knob,"
    " a dyke by a river, savvy"
)


@pytest.mark.parametrize("kind", RUDE)
def test_f15_swearing_is_found_however_it_is_written(kind):
    assert [text for text in RUDE[kind].split(", ") if not is_rude(text)] == []


def test_f15_innocent_words_pass():
    assert [text for text in INNOCENT.split(", ") if is_rude(text)] == []


@pytest.mark.parametrize("deck", ["blurt", "junior", "bleff"])
def test_f15_every_bundled_card_suits_a_family(deck):
    assert [row for row in (DATA / f"{deck}.tsv").read_text("utf-8").splitlines() if is_rude(row)] == []


@pytest.mark.parametrize(
    ("text", "shown"), [("a blue tit", "a blue tit"), ("a fucking elephant", "a **** elephant"), ("f u c k", "****")]
)
def test_only_what_is_rude_is_masked(text, shown):
    assert masked(text) == shown
