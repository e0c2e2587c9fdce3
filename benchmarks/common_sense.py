"""Ask JCommonsenseQA's validation questions, without their choices, of the starter facts and ConceptNet.

    python -m benchmarks.common_sense DATA/jcommonsenseqa DATA/conceptnet-ja.csv.gz

An answer matches if it holds the question's right choice, in any spelling.
"""

from pathlib import Path

import click

from dialogue.morphology import fold, split_words
from knowledge.answers.common_sense import CommonSense
from knowledge.concepts import concepts_in, key_of
from training.riddles import graph_of, read_questions


@click.command(help=__doc__)
@click.argument("questions", type=click.Path(exists=True, path_type=Path))
@click.argument("conceptnet", type=click.Path(exists=True, path_type=Path))
def main(questions: Path, conceptnet: Path) -> None:
    sense, cases, matches = CommonSense(graph_of(conceptnet)), list(read_questions(questions, "valid")), []
    for question, choice in cases:
        if (answer := sense.answer(question)) and answer.is_found:
            said = concepts_in(split_words(answer.text))
            matches.append(fold(choice) in fold(answer.text) or key_of(split_words(choice)) in said)
            print("match" if matches[-1] else "other", question, answer.text, choice, sep="\t")
    print(f"{len(matches)} of {len(cases)} answered, and {sum(matches)} of those match")


if __name__ == "__main__":
    main()
