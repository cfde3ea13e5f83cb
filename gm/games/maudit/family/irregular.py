"""Families that no spelling rule connects, and words that only look derived."""

# The first word names the family. Forms with a common unrelated homograph (été, suis, lit) are left out.
_FAMILIES = """
être étant sommes êtes sont était serait sera soit
avoir ayant avons avez ont avait aura aurait
aller vais vas va vont ira irai irait allons
faire fait faite fais faisons font fera ferait faisable faiseur
dire dit dis disons dites disent diseur diction dicton
lire lu lue lisons lisent lisible liseur liseuse lecture lecteur lectrice
rire ri rit riant rieur rieuse risible risée
voir vu vue vois voit voyons voyant voyeur verra vision visible visuel
boire bu boit buvons boivent buveur buvable buvette buvard boisson
croire cru crois croit croyant croyance croyable crédible crédule
savoir su sais sait savant sachant saura
pouvoir pu peux peut peuvent pourra
vouloir veux veut veulent voudra voulu volonté volontaire
devoir dois doit doivent devra
valoir vaut valent valeur valable valoriser
venir venu viens vient viennent viendra
tenir tenu tiens tient tiennent tiendra
prendre pris prise prenons prennent prenant preneur prenable
mettre mis mise met mets
vivre vie vit vécu vivant vital vif vive vivace
mourir mort meurt meurs mortel mortuaire
naître né née naissance natal natif nativité
connaître connu connais connaissance
paraître paru parution
plaire plu plaît plaisir plaisant
recevoir reçu reçoit réception
asseoir assis assied assoit
ouvrir ouvert ouverture
couvrir couvert couverture
offrir offert offrande
souffrir souffert
dormir dors dort dortoir
courir course coureur
coudre cousu couture couturier
moudre moulu moulin mouture
mouvoir mouvement mobile
chanter chanteur chanson
rompre rupture
vaincre victoire vainqueur victorieux
vendre vente
perdre perte
cuire cuit cuisson cuisine
pluie pleuvoir pleut pluvieux pluvial
oeil yeux oeillet oeillade oeillère oculaire oculiste
ciel cieux céleste
beau bel belle beauté embellir
nouveau nouvel nouvelle nouveauté novateur innover rénover
vieux vieil vieille vieillir vieillesse vieillard
fou fol folle folie affoler
mou mol molle mollesse ramollir
frais fraîche fraîcheur rafraîchir
sec sèche sécher sécheresse
long longue longueur
faux fausse falsifier
roi reine royal royaume royauté
dieu déesse divin divinité
loi légal loyal législatif
mer marin maritime marée
père paternel paternité
mère maternel maternité
frère fraternel fraternité
enfant infantile
femme féminin femelle
homme humain
eau aquatique aquarium aqueux
air aérer aérien
sel saler salé salière salin
pain paner panure
main manuel manier
pied pédestre piéton pédale pédicure
doigt digital
coeur cordial cardiaque
corps corporel corpulent
nez nasal naseau
bouche buccal
cheveu chevelu chevelure
poil pelage pileux
dos dorsal dossard adosser
âge âgé âgée
user usé usage usure
tuer tué tueur tueuse tuerie
lier lié lien liaison
fuir fuite fuyant
nu nue nudité nudiste dénuder
or doré dorer dorure
os osseux ossature ossement
nerf nerveux
sang sanguin sanglant saigner
cerveau cervelle cérébral
poumon pulmonaire
faim famine affamé
soleil solaire
étoile stellaire
nuit nocturne
jour journée journal
temps temporel temporaire
heure horaire
mois mensuel
an année annuel
hiver hivernal hiberner
école scolaire
île insulaire îlot
forêt forestier
fête festin festif festival
bête bestial bétail bestiole
hôpital hospitalier
goût gustatif déguster
chaud chaleur chaleureux chauffer
jeu jouer jouet joueur
noeud nouer
boeuf bovin
oeuf ovale ovule
chien canin chiot
cheval chevaucher cavalier
loup louve louveteau
lait lacté laitier laitage
grain graine granule
fruit fructueux fructifier
feuille folio foliaire
arbre arbuste arboré arboricole
bain baigner baignoire balnéaire
soin soigner
gain gagner
poids peser pesant
paix paisible pacifique apaiser
voix vocal
croix croiser crucifier
choix choisir
peuple populaire population
nom nommer nominal
nombre numéro numérique
lettre littéraire littéral
langue linguiste langage
lumière lumineux illuminer
couleur colorer colorier
cercle circulaire
église ecclésiastique
esprit spirituel
ami amitié amical
vrai vérité véritable
vert verdure verdir verdâtre
sourd surdité
seul solitude solitaire
saint sanctifier sanctuaire
preuve prouver
espoir espérer
trois tiers triple trio
quatre quart quadruple
dix dizaine décimal
maître maîtresse magistral
"""

# Everyday words whose apparent prefix or suffix is none: château is no small chat.
_OPAQUE = """
château chapeau couteau râteau gâteau bateau bureau rideau cadeau marteau manteau poireau pinceau
corbeau moineau oiseau taureau chameau mouton poisson cochon bouton melon citron maison saison
salon savon coton canon pigeon requin lapin sapin matin dauphin marron coussin poussin raisin
baleine salade tomate carotte laitue tortue souris fourmi panier papier cahier collier sanglier
courage fromage orage visage message nuage garage
carte carré verre vert vite potion mari
mère père frère repas retard regard renard requête rester dessert dessin désert début décor
écran école étoile épée éponge écharpe enfant encre envie chemin chemise boulanger
"""

# Without its accent, each of these is another word.
ACCENT_NEEDED = frozenset({"salé"})


def families() -> list[list[str]]:
    return [line.split() for line in _FAMILIES.strip().splitlines()]


def opaque_words() -> list[str]:
    return _OPAQUE.split()
