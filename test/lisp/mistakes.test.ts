import { describe, expect, test } from "vitest";
import { mistakeIn, open } from "../support/world.js";

const loading = (text, options?) => mistakeIn(() => open(text, options));

describe("unbalanced parentheses", () => {
  const operator = (preconds) => `(setq a 1)
(setq walk
  (make-op :name 'walk
    :preconds ${preconds}
    :effects '((is_at AG ?y))))
(setq b 2)`;

  test("a missing one is traced to the field that lacks it", () => {
    expect(loading(operator("'((is_at AG ?x)"))).toMatchObject({
      message: "unbalanced parentheses: this form is never closed",
      line: 2,
      notes: [{ line: 4 }],
      fix: "Add 1 more ) by the end of line 5.",
    });
  });

  test("an extra one is traced to the field that has it", () => {
    expect(loading(operator("'((is_at AG ?x)))"))).toMatchObject({
      message: "unbalanced parentheses: this ) closes nothing",
      line: 5,
      notes: [{ line: 4 }],
    });
  });

  test("indentation shows where a function lacks one", () => {
    const text = "(defun f (x)\n  (when x\n    (print x)\n  (+ x 1))\n";
    expect(loading(text)).toMatchObject({ line: 1, notes: [{ line: 2 }] });
  });

  test("parentheses in strings, comments and characters do not count", () => {
    expect(open().value(`(list ")" #\\( #| ) |# 1) ; (`)).toBe(`(")" #\\( 1)`);
  });
});

test.each([
  ["(setq a ’b)", "’", /curly quote/, /Replace it with '/],
  ["(print “a”)", "“", /curly quote/, /Replace it with "/],
  ['(print "a)', '"', /string is never closed/, /Add a "/],
  ["#| (a)", "#|", /comment is never closed/, /\|#/],
  ["(lenght '(1))", "lenght", /function LENGHT is not defined/, /Did you mean length/],
  ["(when t\n *traits*)", "*traits*", /variable \*TRAITS\* has no value/, /defparameter/],
  ["(defmacro m (x) x)", "defmacro", /does not support DEFMACRO/, /reference\/lisp/],
  ["(etypecase 1 (t 2))", "etypecase", /does not support ETYPECASE/, /reference\/lisp/],
  ["(get-universal-time)", "get-universal-time", /does not support/, /reference\/lisp/],
  ["(member 1 '(1) :tset #'eq)", ":tset", /no keyword :TSET/, /:test/],
  ["(defun f (a b) a)\n(f 1)", "(f 1)", /F takes 2 arguments, but is given 1/, /\(f a b\)/],
  ["(setq a ((p 1)))", "((p 1))", /not the name of a function/, /Put a '/],
  ["(if 1 2 3 4)", "(if 1 2 3 4)", /IF has 4 parts/, /PROGN/],
  ["(list 1, 2)", ", 2", /comma is not inside a backquote/, /spaces/],
])("%s is placed, named and given a fix", (text, place, message, fix) => {
  const mistake = loading(text);
  expect(mistake.text).toBe(place);
  expect(mistake.message).toMatch(message);
  expect(mistake.fix).toMatch(fix);
});

test.each([
  ["(+ 1 nil)", "in +, NIL is not a number"],
  ["(car 5)", "in CAR, 5 is not a list"],
  ["(assert (< 2 1))", "the assertion (< 2 1) failed"],
  ['(assert nil () "no ~a" 1)', "no 1"],
  ["(ecase 3 (1 2) ((a b) 4))", "in ECASE, 3 is not one of (1 A B)"],
  ["(destructuring-bind (a (b)) '(1 (2 3)) a)", "(2 3) does not fit the pattern (B)"],
  ["(destructuring-bind (a b) '(1) a)", "(1) does not fit the pattern (A B)"],
  ["(typep 1 'fish)", "Conatus does not support the type FISH"],
  ["(/ 1 0)", "division by zero"],
  ['(subseq "abc" 2 9)', "in SUBSEQ, 9 is not an index from 0 to 3"],
  ['(format t "~a")', "FORMAT has more directives than arguments"],
  ['(error "no ~a" \'fish)', "no FISH"],
  ["(loop for x in '(1) frob x)", "Conatus does not know the LOOP clause FROB"],
])("%s says what is wrong", (text, message) => {
  expect(loading(text)).toMatchObject({ message, text });
});

test("a mistake inside a function also shows the call", () => {
  const mistake = loading("(defun f (x)\n  (* x 2))\n(f 'a)");
  expect(mistake).toMatchObject({ line: 2, notes: [{ line: 3, text: "(f 'a)" }] });
});

test("code that is never reached may be wrong", () => {
  expect(open("(defun f () (let ((a 1 2)) (missing)))").value("(if t 1 (f))")).toBe("1");
});

test.each([
  ["(defun f (x) (+ 1 (f x)))\n(f 1)", /depth of recursion in F/],
  ["(defun f (x) (mapcar #'f (list x)))\n(f 1)", /depth of recursion/],
  ["(defun f (a b) (sort (list a b) #'f))\n(f 1 2)", /depth of recursion/],
  ["(defun f () (eval '(f)))\n(f)", /depth of recursion/],
  ["(loop)", /number of steps/],
  ["(setq x '(1))\n(loop (setq x (append x '(1))))", /number of steps/],
  ['(setq s "a")\n(loop (setq s (format nil "~a~a" s s)))', /longer than/],
  ["(setq x (list 1))\n(setf (cdr x) x)\n(length x)", /circular/],
  ["(".repeat(5000) + ")".repeat(5000), /nested more than/],
])("what has no end is stopped: %s", (text, message) => {
  const mistake = loading(text);
  expect(mistake.message).toMatch(message);
  expect(mistake.line).toBeGreaterThan(0);
});

test("a special variable gets its value back after a mistake", () => {
  const world = open("(defvar *x* 1)");
  mistakeIn(() => world.enter("(let ((*x* 2)) (car 1))"));
  expect(world.value("*x*")).toBe("1");
});

test("names that JavaScript gives a meaning are ordinary symbols", () => {
  expect(loading("(constructor 1)").message).toMatch(/not defined/);
  expect(open().value("(progn (setq __proto__ 1) (list __proto__ 'toString))")).toBe(
    "(1 TOSTRING)",
  );
});
