from cjk_tfidf.ui.cli import main

if __name__ == "__main__":
    main()
