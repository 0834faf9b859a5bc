"""What is known of the causes of COSMIC's signatures, by their names from version 3 on."""

# Every tumour has these two, so they need no evidence to be considered.
UNIVERSAL = ("SBS1", "SBS5")
ARTEFACT = "possible sequencing artefact"
_NUMBERS = {
    "ageing (deamination of 5-methylcytosine)": "1",
    "ageing (clock-like, mechanism unknown)": "5",
    "APOBEC cytidine deaminases": "2 13",
    "defective homologous recombination": "3",
    "tobacco smoking": "4 92",
    "tobacco chewing": "29",
    "defective mismatch repair": "6 15 21 26 44",
    "ultraviolet light": "7a 7b 7c 7d",
    "ultraviolet light, perhaps indirectly": "38",
    "somatic hypermutation in lymphoid cells (polymerase eta)": "9",
    "activation-induced cytidine deaminase (AID)": "84 85",
    "defective proofreading by polymerase epsilon (POLE)": "10a 10b",
    "defective proofreading by polymerase delta (POLD1)": "10c 10d",
    "POLE mutation with defective mismatch repair": "14",
    "POLD1 mutation with defective mismatch repair": "20",
    "temozolomide treatment": "11",
    "unknown; sometimes fluorouracil treatment": "17b",
    "damage by reactive oxygen species": "18",
    "aristolochic acid": "22 22a 22b",
    "aflatoxin": "24",
    "chemotherapy of unknown kind": "25 86",
    "defective base excision repair (NTHL1)": "30",
    "defective base excision repair (MUTYH)": "36",
    "platinum chemotherapy": "31 35",
    "azathioprine treatment": "32",
    "haloalkanes": "42",
    "thiopurine chemotherapy": "87",
    "colibactin from E. coli": "88",
    "duocarmycin": "90",
    "melphalan treatment": "99",
    f"{ARTEFACT} (guanine oxidised in the laboratory)": "45",
    f"{ARTEFACT} (germline variants among the calls)": "54",
    ARTEFACT: "27 43 46 47 48 49 50 51 52 53 55 56 57 58 59 60 95",
}
CAUSES = {f"SBS{n}": cause for cause, numbers in _NUMBERS.items() for n in numbers.split()}
