vars:
  # A file or a folder. For PubMed, run `python -m spacy project assets --extra`, then pass
  # `--vars.corpus assets/external/pubmed.xml.gz`.
  corpus: "assets/corpus.jsonl"
  # The number after "pubmed" is the baseline's year, and only the current one is served.
  pubmed_url: "https://ftp.ncbi.nlm.nih.gov/pubmed/baseline/pubmed26n0001.xml.gz"
  # BioC XML, a file or a folder each. Keep them apart when the scores matter.
  gold: "assets/gold.xml"
  train_gold: "assets/external/train"
  lang: "en"
  method: "default"
  output: "outputs"
  package_name: "acronyms"
  package_version: "0.1.0"

title: "spacy-acromine"
description: "Mine an acronym dictionary from a corpus, and use it in a spaCy pipeline."
directories: ["assets", "configs"]

assets:
  - dest: "assets/corpus.jsonl"
    description: "A small model-written corpus"
  - dest: "assets/gold.xml"
    description: "A small model-written, model-labelled gold standard"
  - dest: "assets/external/pubmed.xml.gz"
    url: "${vars.pubmed_url}"
    extra: true
    description: "One file of the PubMed baseline (U.S. National Library of Medicine)"
  # These come in archives. Download them from http://bioc.sourceforge.net, and put each one's gold
  # XML file in its place. All four were revised by Islamaj Doğan, Comeau, Yeganova and Wilbur (2014).
  - dest: "assets/external/train/ab3p.xml"
    extra: true
    description: "The Ab3P corpus (Sohn et al. 2008), from http://bioc.sourceforge.net"
  - dest: "assets/external/train/bioadi.xml"
    extra: true
    description: "The BIOADI corpus (Kuo et al. 2009), from http://bioc.sourceforge.net"
  - dest: "assets/external/test/schwartz-hearst.xml"
    extra: true
    description: "The corpus of Schwartz and Hearst (2003), from http://bioc.sourceforge.net"
  - dest: "assets/external/test/medstract.xml"
    extra: true
    description: "The MEDSTRACT corpus (Pustejovsky et al. 2001), from http://bioc.sourceforge.net"

workflows:
  demo: [mine, assemble, annotate, evaluate]
  terms: [rank-terms]

# A plain name stands between deps that use variables, since spaCy would join them into one.
commands:
  - name: mine
    help: "Learn a dictionary from the corpus"
    script:
      - &make_output >-
        python -c "import os, sys; os.makedirs(sys.argv[1], exist_ok=True)" "${vars.output}"
      - >-
        python -m spacy_acromine mine "${vars.corpus}" -o "${vars.output}/dictionary.acromine"
        --method ${vars.method} --lang ${vars.lang}
    deps: ["${vars.corpus}"]
    outputs: ["${vars.output}/dictionary.acromine"]

  - name: assemble
    help: "Build a pipeline that carries the dictionary"
    script:
      - >-
        python -m spacy assemble configs/dictionary.cfg "${vars.output}/pipeline"
        --paths.dictionary "${vars.output}/dictionary.acromine" --nlp.lang ${vars.lang}
    deps: ["configs/dictionary.cfg", "${vars.output}/dictionary.acromine"]
    outputs: ["${vars.output}/pipeline"]

  - name: annotate
    help: "Resolve the corpus's short forms with that pipeline"
    script:
      - >-
        python -m spacy_acromine annotate "${vars.corpus}" -o "${vars.output}/annotated.jsonl"
        --model "${vars.output}/pipeline"
    deps: ["${vars.corpus}", "project.yml", "${vars.output}/pipeline"]
    outputs: ["${vars.output}/annotated.jsonl"]

  - name: evaluate
    help: "Score the definitions found with the dictionary against the gold ones"
    script:
      - >-
        python -m spacy_acromine evaluate "${vars.gold}" -o "${vars.output}/scores.json"
        -d "${vars.output}/dictionary.acromine" --lang ${vars.lang}
    deps: ["${vars.gold}", "project.yml", "${vars.output}/dictionary.acromine"]
    outputs: ["${vars.output}/scores.json"]

  - name: package
    help: "Make the pipeline a wheel (needs `pip install build`)"
    script:
      - >-
        python -m spacy package "${vars.output}/pipeline" "${vars.output}" --build wheel --force
        --name ${vars.package_name} --version ${vars.package_version}
    deps: ["${vars.output}/pipeline"]
    outputs: ["${vars.output}/${vars.lang}_${vars.package_name}-${vars.package_version}"]

  - name: train
    help: "Train the scorer on gold definitions and the corpus"
    script:
      - *make_output
      - >-
        python -m spacy_acromine train "${vars.train_gold}" --corpus "${vars.corpus}"
        -o "${vars.output}/weights.json.gz" --lang ${vars.lang}
    deps: ["${vars.train_gold}", "project.yml", "${vars.corpus}"]
    outputs: ["${vars.output}/weights.json.gz"]

  - name: rank-terms
    help: "Rank the corpus's terms"
    script:
      - *make_output
      - >-
        python -m spacy_acromine terms "${vars.corpus}" -o "${vars.output}/terms.tsv"
        --lang ${vars.lang}
    deps: ["${vars.corpus}"]
    outputs: ["${vars.output}/terms.tsv"]
