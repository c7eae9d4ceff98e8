/* An expression tree in a flat array, and its parser. Nothing here allocates. */

enum { TREE_NODES_MAX = 512, TREE_DEPTH_MAX = 64, TREE_NUMBER_MAX = 1000000000 };

/* A node's kind is one of the first two, or the third plus the index of a constructor. */
enum { TREE_NUMBER, TREE_SYMBOL, TREE_CONSTRUCTORS };

typedef struct {
    int32_t value; /* a number; for a symbol, what tells it from others; otherwise 0 */
    uint16_t kind;
    uint16_t size; /* the number of nodes in its subtree */
} TreeNode;

/* The nodes are in postorder, so the last is the root. */
typedef struct {
    int count;
    TreeNode nodes[TREE_NODES_MAX];
} TreeTerm;

static inline const TreeNode *tree_root(const TreeTerm *tree)
{
    return &tree->nodes[tree->count - 1];
}

/* A child of a node. Children are counted from the last, which is 0. */
static inline const TreeNode *tree_part(const TreeNode *node, int from_last)
{
    for (node--; from_last > 0; from_last--)
        node -= node->size;
    return node;
}

static inline bool tree_equal(const TreeNode *a, const TreeNode *b)
{
    for (int i = 0; i < a->size; i++)
        if (a[-i].kind != b[-i].kind || a[-i].value != b[-i].value)
            return false;
    return true;
}

/* These two append at `end`, and give the new end. */
static inline TreeNode *tree_copy(TreeNode *end, const TreeNode *node)
{
    for (int i = node->size - 1; i >= 0; i--)
        *end++ = node[-i];
    return end;
}

static inline TreeNode *tree_join(TreeNode *end, int kind, int arity, int32_t value)
{
    int size = 1;
    for (; arity > 0; arity--)
        size += end[-size].size;
    end->value = value;
    end->kind = (uint16_t)kind;
    end->size = (uint16_t)size;
    return end + 1;
}

typedef struct {
    const char *name; /* a word or a sign */
    int arity;
} TreeConstructor;

/* The index of the constructor, or -1. An arity of -1 stands for any. */
static inline int tree_constructor(const TreeConstructor *known, int count, const char *name,
                                   int length, int arity)
{
    for (int i = 0; i < count; i++) {
        int same = 0;
        while (same < length && known[i].name[same] == name[same])
            same++;
        if (same == length && !known[i].name[same] && (arity < 0 || known[i].arity == arity))
            return i;
    }
    return -1;
}

typedef struct {
    const TreeConstructor *constructors;
    int constructor_count;
    TreeTerm *tree;
    const char *text, *at;
    int depth;
    const char *error; /* the error message; its place is `at` */
} TreeReader;

static inline bool tree_fail(TreeReader *reader, const char *at, const char *error)
{
    bool foreign = (unsigned char)*reader->at >= 0x80;
    reader->at = foreign ? reader->at : at;
    reader->error = foreign ? "a term is written in ASCII, and this character is not" : error;
    return false;
}

static inline bool tree_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline int tree_word_length(const char *at)
{
    int n = 0;
    while (tree_is_digit(at[n]) || at[n] == '_' || ((at[n] | 32) >= 'a' && (at[n] | 32) <= 'z'))
        n++;
    return n;
}

/* The next character after any spaces, no-break spaces and byte order marks. */
static inline char tree_peek(TreeReader *reader)
{
    for (;;) {
        const char *at = reader->at;
        if (*at == ' ' || (*at >= '\t' && *at <= '\r'))
            reader->at++;
        else if (*at == '\xc2' && at[1] == '\xa0')
            reader->at += 2;
        else if (*at == '\xef' && at[1] == '\xbb' && at[2] == '\xbf')
            reader->at += 3;
        else
            return *at;
    }
}

static inline bool tree_take(TreeReader *reader, char sign)
{
    bool there = tree_peek(reader) == sign;
    reader->at += there;
    return there;
}

static inline bool tree_add(TreeReader *reader, int kind, int arity, int32_t value)
{
    TreeTerm *tree = reader->tree;
    if (tree->count == TREE_NODES_MAX)
        return tree_fail(reader, reader->at, "a term may have at most 512 parts");
    tree_join(&tree->nodes[tree->count++], kind, arity, value);
    return true;
}

/* A symbol's value is where it first stands in the text. */
static inline bool tree_add_symbol(TreeReader *reader, const char *name, int length)
{
    for (int i = 0; i < reader->tree->count; i++) {
        const TreeNode *node = &reader->tree->nodes[i];
        if (node->kind != TREE_SYMBOL)
            continue;
        const char *other = reader->text + node->value;
        int same = 0;
        while (same < length && other[same] == name[same])
            same++;
        if (same == length && tree_word_length(other) == length)
            return tree_add(reader, TREE_SYMBOL, 0, node->value);
    }
    return tree_add(reader, TREE_SYMBOL, 0, (int32_t)(name - reader->text));
}

static inline bool tree_add_named(TreeReader *reader, const char *name, int length, int arity)
{
    const TreeConstructor *known = reader->constructors;
    int index = tree_constructor(known, reader->constructor_count, name, length, arity);
    if (index >= 0)
        return tree_add(reader, TREE_CONSTRUCTORS + index, arity, 0);
    if (tree_constructor(known, reader->constructor_count, name, length, -1) >= 0)
        return tree_fail(reader, name, "this constructor takes another number of arguments");
    return arity == 0 ? tree_add_symbol(reader, name, length)
                      : tree_fail(reader, name, "the domain has no such constructor");
}

static inline bool tree_number(TreeReader *reader)
{
    const char *start = reader->at;
    int64_t value = 0;
    for (; tree_is_digit(*reader->at); reader->at++)
        if ((value = 10 * value + (*reader->at - '0')) > TREE_NUMBER_MAX)
            return tree_fail(reader, start, "this would overflow: a number is at most 1000000000");
    return *reader->at == '.' ? tree_fail(reader, start, "a number must be whole")
                              : tree_add(reader, TREE_NUMBER, 0, (int32_t)value);
}

static inline bool tree_sum(TreeReader *reader);

/* atom: NUMBER | NAME | NAME ( sum , ... ) | ( sum ) */
static inline bool tree_atom(TreeReader *reader)
{
    if (tree_take(reader, '('))
        return tree_sum(reader) &&
               (tree_take(reader, ')') || tree_fail(reader, reader->at, "expected a sign or ')'"));
    if (tree_is_digit(*reader->at))
        return tree_number(reader);
    const char *name = reader->at;
    int length = tree_word_length(name), arity = 0;
    if (length == 0)
        return tree_fail(reader, name, "expected a number, a name or '('");
    reader->at += length;
    for (; tree_take(reader, arity ? ',' : '('); arity++)
        if (!tree_sum(reader))
            return false;
    if (arity > 0 && !tree_take(reader, ')'))
        return tree_fail(reader, reader->at, "expected a sign, ',' or ')'");
    return tree_add_named(reader, name, length, arity);
}

static inline bool tree_factor(TreeReader *reader);

/* A minus straight before a number is its sign. */
static inline bool tree_negation(TreeReader *reader, const char *sign)
{
    bool digit = tree_is_digit(tree_peek(reader));
    if (!tree_factor(reader))
        return false;
    TreeNode *last = &reader->tree->nodes[reader->tree->count - 1];
    if (!digit || last->kind != TREE_NUMBER)
        return tree_add_named(reader, sign, 1, 1);
    last->value = -last->value;
    return true;
}

static inline bool tree_power(TreeReader *reader)
{
    if (!tree_atom(reader))
        return false;
    if (!tree_take(reader, '^'))
        return true;
    const char *sign = reader->at - 1;
    return tree_factor(reader) && tree_add_named(reader, sign, 1, 2);
}

/* factor: - factor | atom | atom ^ factor */
static inline bool tree_factor(TreeReader *reader)
{
    if (++reader->depth > TREE_DEPTH_MAX)
        return tree_fail(reader, reader->at, "this is nested more than 64 deep");
    bool read = tree_take(reader, '-') ? tree_negation(reader, reader->at - 1) : tree_power(reader);
    reader->depth--;
    return read;
}

/* A left-associative chain of operands, joined by either of two operators. */
static inline bool tree_chain(TreeReader *reader, const char *signs, bool (*operand)(TreeReader *))
{
    bool read = operand(reader);
    while (read && (tree_take(reader, signs[0]) || tree_take(reader, signs[1]))) {
        const char *sign = reader->at - 1;
        read = operand(reader) && tree_add_named(reader, sign, 1, 2);
    }
    return read;
}

static inline bool tree_product(TreeReader *reader)
{
    return tree_chain(reader, "*/", tree_factor);
}

static inline bool tree_sum(TreeReader *reader)
{
    return tree_chain(reader, "+-", tree_product);
}

static inline bool tree_read(TreeReader *reader)
{
    reader->tree->count = 0;
    return tree_sum(reader) &&
           (!tree_peek(reader) || tree_fail(reader, reader->at, "expected a sign or the end"));
}
