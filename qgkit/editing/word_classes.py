"""The word classes that the guards and style rules refer to. All are lemmas or forms in lower case."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
NEGATIONS = _words(
    """not n't no never neither nor none without hardly barely scarcely rarely seldom little few non"""
)
HEDGES = _words(
    """allegedly reportedly apparently supposedly purportedly possibly probably perhaps maybe likely
    unlikely potentially presumably seemingly nearly almost virtually partly partially mostly largely
    temporarily provisionally tentatively conditionally falsely wrongly wrongfully mistakenly accidentally
    illegally unlawfully unintentionally inadvertently disproportionately solely posthumously unsuccessfully
    unofficially initially originally previously formerly briefly only yet longer knowingly sometimes"""
)
DEGREES = _words("too as so less far insufficiently")
# Modifiers under which the noun no longer holds: a former mayor is not a mayor.
QUALIFIERS = _words(
    """former ex late retired onetime outgoing incoming future elect designate prospective aspiring would
    ousted deposed acting interim deputy vice general assistant shadow associate prime lieutenant under
    junior honorary alleged suspected accused presumed purported supposed reported rumoured rumored apparent
    possible potential probable likely proposed planned draft attempted failed foiled aborted threatened
    expected projected fake false inaccurate incorrect misleading wrong bogus counterfeit mock phony forged
    hoax imaginary fictional virtual artificial toy model replica so called self styled proclaimed
    unconfirmed unofficial preliminary provisional temporary partial near anti non semi quarter half
    presumptive desired intended requested hypothetical estimated claimed disputed unreliable
    previous suspended illegal illegally unauthorized unauthorised minimum maximum average"""
)
CONDITIONS = _words(
    "if unless provided providing assuming whether until except pending barring should once apart excluding"
)

# Verbs that pass on a statement without doubting it, and those that also vouch for it.
VOUCHING = _words("announce confirm reveal disclose")
REPORTING = VOUCHING | _words("say tell report state add show find discover indicate note explain write")
# Speakers whose plain statements of fact a headline may repeat without naming them.
SOURCES = _words(
    """police official authority firefighter rescuer coastguard hospital doctor coroner ministry department
    agency office service bureau commission council spokesman spokeswoman spokesperson statement figure
    datum data statistic result record document report study survey scientist researcher astronomer
    archaeologist team medium media news newspaper television radio witness family publisher agent organiser
    organizer operator"""
)
SCHOLARS = _words(
    """scientists researchers archaeologists astronomers historians biologists geologists study findings
    research"""
)
PARTISANS = _words(
    """prosecutor prosecution lawyer attorney defence defense critic opponent opposition activist campaigner
    rebel militant supporter lawsuit suit complaint indictment claim allegation rumour rumor source accuser
    plaintiff defendant victim group party campaign regime investigation theory legend testimony hypothesis
    tradition affidavit"""
)
SPEECH = REPORTING | _words(
    """claim deny warn argue insist allege believe think suggest admit acknowledge predict estimate declare
    establish rule fear hope expect conclude assert comment respond reply tweet post stress maintain vow
    promise ask recall"""
)
SAYING = _words("say tell state argue assert insist observe remark")  # each is empty without a clause
OUTLAWING = _words("ban prohibit bar outlaw forbid")
BANS = _words("ban prohibition restriction curb moratorium embargo crackdown cap limit freeze")
DENYING = _words("deny dispute doubt refute disprove contradict")
WRONGS = _words(
    """kill murder massacre execute stab shoot poison torture rape abuse assault attack bomb shell invade
    kidnap abduct steal embezzle defraud bribe launder smuggle hack spy lie cheat rig violate breach
    conspire plot"""
)
DISASTERS = _words("storm hurricane typhoon cyclone earthquake quake flood floods fire virus crash covid-19")
OPINION_MODALS = _words("should must ought")

PERSONAL_PRONOUNS = _words("i me my mine myself we us our ours ourselves you your yours yourself")
SINGULAR_PRONOUNS = _words("he him his she her hers it its")
PLURAL_PRONOUNS = _words("they them their theirs")
DEMONSTRATIVES = _words("this that these those such")
STAND_INS = _words("there both all latter former neither same rest")
# Words that point back to something outside the sentence.
CONNECTIVES = _words(
    """however also meanwhile moreover furthermore nevertheless nonetheless therefore thus hence instead
    then additionally similarly likewise consequently subsequently there here too though otherwise later
    earlier first second third finally"""
)

# Heads that say nothing until their modifier follows.
EMPTY_HEADS = _words(
    """those that one ones some many much more most less few several all any each both either none other
    others anyone anybody anything someone somebody something everyone everything nothing half third quarter
    rest people"""
)
TAKING_A = _words("lot few little couple bit while quite")
SHARES = _words("total number amount majority percent % half most all lot couple")
CHANGES = _words(
    """rise fall increase decrease drop grow growth decline reduction jump surge climb soar plunge slump
    shrink reach surpass exceed top total"""
)
DIRECTIONS = _words(
    """north south east west northeast northwest southeast southwest above below under beneath beyond off
    away from apart behind ahead outside per"""
)
UNITS = _words("metre meter kilometre kilometer mile foot point ton tonne dollar degree year cent")
LIMITERS = _words("respectively hourly daily weekly monthly annually apiece")
QUANTIFIERS = _words("all every any each no only most")
ORDINALS = _words(
    """first second third fourth fifth sixth seventh eighth ninth tenth last only sole record same consecutive
    next"""
)
# "the city of Leeds" can be "Leeds", and "a total of 30" can be "30".
CONTAINERS = _words("city town village state province region county district island capital nation total")
BACKDROPS = _words("despite amid following according after because due")  # beyond a "not" or a "first"
PAIRED_PREPOSITIONS = _words("along ahead apart out because due instead rather such")
SUBORDINATORS = CONDITIONS | _words("after before since as when while although though because now")
PURPOSES = _words("aim goal plan idea purpose task job priority step option")  # "the aim is to" is no future
# Their bare participle reads just as well as an active past: "Ruiz asked to resign".
EITHER_VOICE = _words(
    """ask attack shoot sue beat defeat hit pay call warn threaten challenge refuse stop leave"""
)

ABLE = _words("able unable ready willing unwilling prepared set due keen")  # "it is able to" has a real "it"
BODIES = _words("club team company firm group bank agency union charity airline network chain")
WEEKDAYS = _words("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = _words("january february march april may june july august september october november december")
MOMENTS = WEEKDAYS | _words(
    """today yesterday tonight tomorrow morning afternoon evening night weekend overnight"""
)
CLOCK = _words("a.m. p.m. am pm utc gmt bst cet cest est edt cst cdt pst pdt aest ist o'clock noon midnight")
PERIODS = _words("day week month year decade hour minute season summer winter spring autumn")

TITLES = _words(
    """mr mrs ms miss dr sir dame lord lady president minister premier chancellor secretary senator sen
    governor gov mayor judge justice general gen colonel captain sergeant king queen prince princess pope
    bishop archbishop cardinal rev professor prof chairman chairwoman chief director ceo leader speaker
    representative rep congressman congresswoman ambassador commissioner officer coach mp councillor"""
)
OFFICES = _words("president minister premier governor mayor government parliament court senate assembly")
HONORIFICS = _words("mr mrs ms miss dr sir dame lord lady rev prof sen gov gen rep")
NAME_PARTICLES = _words("bin al el van von de der da di du la le ben abu st et")
INSTITUTIONS = _words("ORG FAC EVENT LAW WORK_OF_ART")  # entity types of names that stay whole
ALWAYS_PLURAL = _words("police people cattle they we you i both many several few some others these those")
SINGULAR_NAMES = _words(
    """states nations airlines airways lines motors systems industries technologies times news philippines
    netherlands emirates reuters wales resources services communications electronics studios"""
)
COMMON_ACRONYMS = {
    "United States of America": "US",
    "United States": "US",
    "United Kingdom": "UK",
    "United Nations": "UN",
    "European Union": "EU",
    "United Arab Emirates": "UAE",
    "Islamic State": "ISIS",
    "National Rifle Association": "NRA",
    "National Security Agency": "NSA",
    "Republican National Committee": "RNC",
    "Democratic National Committee": "DNC",
    "Federal Communications Commission": "FCC",
}
