"""What nouns mostly are to a modeller, whatever the domain. The lists are model-labelled, and spelt as in keys."""

VALUES = frozenset(
    """abbreviation abstract accuracy acronym address age allowance altitude amount angle area availability average
    balance barcode biography birthdate birthday birthplace brand breed budget capacity caption citizenship code color
    commission consumption coordinate cost count credential currency date deadline density deposit depth description
    diameter difficulty dimension direction discount distance dosage dose duration email expiration expiry explanation
    fare fax fee firstname flag format frequency gender genre grade headline height hour humidity iban id identifier
    income interval isbn keyword lastname latitude length level limit login logo longitude make mark max maximum mileage
    min minimum name nationality nickname number outcome passcode password percentage period phone pin plate position
    postcode power precision pressure price priority probability profession proportion quality quantity quota radius
    range rank rate ratio reason remark rent resolution revenue salary score severity sex shape signature size
    specialization specialty speed state status strength style subtitle sum summary surface surname symbol synopsis tax
    telephone temperature text thickness threshold time timestamp title token total type urgency uri url username value
    visibility voltage volume wage weekday weight width year zip""".split()
)
VAGUE = frozenset(
    """access addition advance advantage aspect attention basis beginning behalf bit case chance click content context
    control convenience day diagram difference effect effort end example exception experience fact following future
    hand help hour idea impact insight instance interest lack latter look manner matter means mind minute moment money
    month morning need occasion page people period possibility principle problem progress purpose reason regard respect
    rest sake scope second set side situation sort stuff support time track usage use view way week year
    input output update link meta metadata administrator developer""".split()
)
SYNONYMS = {
    word: row.split()[0]
    for row in (
        "customer client",
        "child kid",
        "photo picture image",
        "invoice bill",
        "booking reservation",
        "supplier vendor",
        "employee staff",
        "bicycle bike",
        "doctor physician",
        "teacher instructor",
        "pupil student learner",
        "shop store",
        "film movie",
        "lorry truck",
        "flat apartment",
        "product goods merchandise",
        "company firm business",
        "laboratory lab",
        "advertisement advert ad",
        "examination exam",
        "document doc",
        "questionnaire survey",
        "lawyer attorney",
        "luggage baggage",
        "buyer purchaser",
        "person people",
    )
    for word in row.split()
}
