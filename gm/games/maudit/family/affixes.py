"""French affixes and stem alternations, without accents.

Each has a cost: the more often its letters turn up by chance, the higher.
"""

import re


def _by_cost(*groups: str) -> dict[str, int]:
    """Maps each affix to its cost: 1 in the first group, 2 in the second, and so on."""
    return {affix: cost for cost, group in enumerate(groups, start=1) for affix in group.split()}


# What can end a word once the plural mark is gone.
ENDINGS = _by_cost(
    """able ade age aient aire aison ait al ale ance ant ante ateur atoire atrice ature e ee el elle
    ement ence er erie esse ette eur euse eux ez i ieme ien ienne ion ique ir isme issable issage
    issait issance issant issante issement issent isseur isseuse issez issons ite itude oir oire re
    rice ure""",
    """aie ail aille ain aine ais aise ard arde asse atif ation atique ative atre aud aude eau era erai
    erait ere eresse eront escence escent esque ete etique ial iale ice icien icienne ie iel ielle ier
    iere ieuse ieux if ille illon iment ing ira irai irait iront ise ison iste iteur itif ition itive
    itrice iture ive ment ois oise ons ot otte oyer te u ue uel uelle ueuse ueux""",
    """a ace ache an ane ange aque at aute ean een eenne elet elette elier enne ense ent ente ereau eron
    estre et eteau euil eul iaire iat ible iceau iche icide icole icule iculteur iculture ide il ile
    ime in ine iot is it ium ivore man o oche ogene ographe ographie oison ole ologue ome on onne
    ophile ophobe ophone ouille t uche ude ulaire ule uleux um ume us y""",
    "ologie ometre",
)

# The shape a suffix takes when another follows: nation-al-is-ation, jardin-er-ie.
INFIXES = _by_cost(
    "abil al ateur ation ativ ell ett eus ibil ic ionn iqu is iss ition iv ot",
    """abl ad ag aill air anc ant ar ard ari ass at el ement enc ent er et ial ibl iel ien ier ifi ific
    ill in ios ist it oi on or os ott ouill oy ual uel ur""",
    "ain an atur en i iat ich il och ol onn u ul",
)

# Patterns, because a prefix adapts to the sound after it: em-baller, il-lisible, ac-croître.
PREFIXES = tuple(
    (re.compile(pattern), cost)
    for cost, patterns in (
        (
            1,
            r"""re(?=[^aeiou]) res(?=s) de(?=[^aeiou]) des(?=[aeiouhs]) in im(?=[bmp]) il(?=l) ir(?=r)
            en(?=[^aeou]) em(?=[bmp]) r?a([cfglnprst])(?=\1)
            mal sur sous entre contre anti super hyper ultra extra inter micro
            mini multi auto tele radio photo bio archi demi semi non bien trans infra hetero homo neo
            pseudo psycho electro hydro aero thermo mono poly cyber mega retro omni meta amphi uni
            milli centi kilo""",
        ),
        (
            2,
            r"""re(?=[aeiou]) r(?=[ae]) r?a(?=[bdjmv]) e(?=[^aeioux]) e([fs])(?=\1)
            pre pro par pour con com(?=[bmp]) co col(?=l) cor(?=r) dis ex me mes(?=[aeiou]) sou sub tri bi
            para peri post entr(?=[aeiou]) en(?=[aeou]) mau outre""",
        ),
        (3, r"r?a(?=[^aeiou]) ad ab per tre ben bis mi"),
    )
    for pattern in patterns.split()
)

# A stem that ends in the first spelling may also be read with the second.
ALTERNATIONS = tuple(
    (re.compile(f"(?:{pattern})$"), replacement, cost)
    for pattern, replacement, cost in (
        # Spelling only
        (r"([lnpt])\1", r"\1", 1),
        ("qu", "c", 0),
        ("cqu", "c", 0),
        ("gu", "g", 0),
        ("(?<=[aou])y", "i", 0),
        ("ge", "g", 0),
        # A final consonant that changes before a vowel: neuf/neuve, blanc/blanche, doux/douce
        ("v", "f", 1),
        ("(?<=[nor])ch", "c", 2),
        ("(?<=[aeiou])(?:ss?|c)", "x", 2),
        ("ss", "s", 2),
        ("(?<=n)c", "t", 2),
        ("gn", "n", 2),
        # A mute e that a suffix replaces: glace/glaçon, prune/prunier
        ("(?<=...)(?:on|ier|iste)", "e", 4),
        # Nouns in -ie: magie/magique, chimie/chimiste
        ("(?<=...)i(?:c|qu|st|sm)", "ie", 1),
        # Vocalised l: chapeau/chapelier, cheval/chevaucher
        ("eau", "el", 1),
        ("(?<!e)au", "al", 2),
        # Popular vowel against learned vowel: fleur/floral, clair/clarté, main/manuel
        ("o?eu([lr])", r"o\1", 2),
        ("o?eu([rv])", r"ou\1", 2),
        ("ai([nr])", r"a\1", 2),
        ("ie(rr|vr?)", r"e\1", 2),
        ("oi([lr])", r"e\1", 3),
        # Learned forms keep a lost vowel: muscle/musculaire, noble/nobiliaire
        ("([bcg])[ui]l", r"\1l", 1),
        ("([bdpt])er", r"\1r", 2),
        # Latin participles: produire/production, décider/décision, permettre/permission
        ("uct", "ui", 0),
        ("uis", "ui", 1),
        ("(?<=[iou])s", "d", 2),
        ("(?<=[eo]n)s", "d", 2),
        ("(?<=[lr])s", "t", 2),
        ("(?<=[eiu])s", "t", 3),
        ("(?<=[aiu])ct", "g", 2),
        ("ect", "ig", 2),
        ("miss?", "mett", 1),
        ("cept", "cev", 0),
        ("cri(?:pt|v|t)", "cri", 0),
        ("press", "prim", 1),
        ("(?<=.)cess", "ced", 1),
        ("solut?", "soud", 1),
        ("lus", "lu", 1),
        ("posit", "pos", 1),
        ("(?<=.)vent", "ven", 2),
        # Third-group verbs: peindre/peignant/peinture, connaître/connaissance, plaire/plaisant
        ("([aeo]i)(?:gn|nt|nd)", r"\1ndr", 1),
        ("([ao]i)ss", r"\1tr", 1),
        ("ais", "air", 3),
        ("(?<=[^aeiou])is", "ir", 1),
        ("(?<=..)ut", "u", 1),
        ("mot", "mouv", 2),
        ("asm", "ast", 1),
        # A consonant inserted between two vowels: bijou/bijoutier, abri/abriter
        ("(ou|au|..i|o)t", r"\1", 2),
    )
)
