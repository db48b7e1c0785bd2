import { describe, expect, test } from "vitest";
import { open } from "../support/world.js";

/** Each line is an expression, `=>`, and its value as printed. */
function table(text) {
  const rows = text
    .trim()
    .split(/\n\s*/)
    .map((row) => row.split(/ => (?!.* => )/));
  test.each(rows)("%s", (expression, printed) => {
    expect(open().value(expression)).toBe(printed);
  });
}

describe("the reader", () =>
  table(String.raw`
  '(Walk.Actual ask+whether ?#1 main&3&2 key1@main |Odd one| 1+) => (WALK.ACTUAL ASK+WHETHER ?#1 MAIN&3&2 KEY1@MAIN |Odd one| 1+)
  '(.5 -2. 1/4 1e3 2.5d0) => (0.5 -2 0.25 1000 2.5)
  (list #| a #| nested |# comment |# "a\"b" #\a #\Space) => ("a\"b" #\a #\Space)
  (let ((x 1) (y '(2 3))) ${"`"}(#(a ,x ,@y) #())) => (#(A 1 2 3) #())
  '(#+sbcl (sb-ext:quit) a #-sbcl b #+(or sbcl conatus) c #+(and conatus (not :conatus)) d #+nil #+nil e f) => (A B C)
  '(a . (b . c)) => (A B . C)
  (list #(1 (2)) ''a ()) => (#(1 (2)) 'A NIL)
  (let ((x 1) (y '(2 3))) ${"`"}(a ,x ,@y (b ,x) . ,x)) => (A 1 2 3 (B 1) . 1)`));

describe("special forms", () =>
  table(`
  (let ((x 1)) (let ((x 2) (y x)) (list x y))) => (2 1)
  (let* ((x 1) (y (+ x 1)) z) (list x y z)) => (1 2 NIL)
  (list (and) (and 1 2) (and nil 2) (or) (or nil 3)) => (T 2 NIL NIL 3)
  (list (cond ((= 1 2) 'a) (5)) (cond (nil 1)) (when nil 1) (unless nil 1 2)) => (5 NIL NIL 2)
  (mapcar (lambda (x) (case x (a 1) ((b c) 2) (otherwise 3))) '(a c d)) => (1 2 3)
  (list (prog1 1 2) (prog2 1 2 3) (progn)) => (1 2 NIL)
  (progn (setq list 3) (list list)) => (3)
  (progn (defun f (x) (dolist (y x) (when (> y 1) (return-from f y))) 'none) (list (f '(1 2 3)) (f nil))) => (2 NONE)
  (block out (mapcar (lambda (x) (if (> x 1) (return-from out x) x)) '(1 2 3))) => 2
  (let ((s 0)) (dotimes (i 4 s) (incf s i))) => 6
  (do ((i 0 (1+ i)) (a nil (cons i a))) ((= i 3) a)) => (2 1 0)
  (do* ((i 0 (1+ i)) (a nil (cons i a))) ((= i 3) a)) => (3 2 1)
  (let ((i 0)) (while (< i 3) (incf i)) i) => 3
  (progn (defvar *x* 1) (defvar *x* 2) (defun x () *x*) (list (let ((*x* 5)) (x)) (x))) => (5 1)
  (progn (defvar *x* 1) (block b (let ((*x* 5)) (return-from b))) *x*) => 1
  (progn (defvar *x* 1) (defun x () *x*) (defun f (*x* &optional (y (x))) (return-from f (list y (x)))) (list (f 2) (x))) => ((2 2) 1)
  (progn (defvar *x* 1) (defun x () *x*) (list (mapcar (lambda (*x*) (x)) '(2)) (flet ((f (&key *x*) (x))) (f :*x* 3)))) => ((2) 3)
  (progn (defvar *x* 1) (defun x () *x*) (list (dolist (*x* '(2)) (return (x))) (loop for *x* in '(3) for i to 0 collect (x)) (dotimes (*x* 4 (x))) (x))) => (2 (3) 4 1)
  (progn (defun f (a &optional (b (* a 2)) &rest c) (list a b c)) (list (f 1) (f 1 nil 3 4))) => ((1 2 NIL) (1 NIL (3 4)))
  (progn (defun f (&key (a 1) b) "Documented." (declare (ignore b)) a) (list (f) (f :b 2 :a nil))) => (1 NIL)
  (let ((n 0)) (flet ((count-up () (incf n))) (count-up) (count-up))) => 2
  (labels ((f (n) (if (= n 0) 0 (1+ (f (1- n)))))) (f 50000)) => 50000
  (let ((l (list 1 2 3))) (setf (second l) 'b (nth 2 l) 'c) (push 0 (cdr l)) (list (pop l) l)) => (1 (0 B C))
  (let (l) (pushnew 'a l) (pushnew 'a l) (pushnew '(b) l :test #'equal) l) => ((B) A)
  (let ((p (list :a 1))) (list (setf (getf p :b) 2) (incf (getf p :a)) (incf (getf (getf p :c) :d 5)) (push 1 (getf p :e)) p)) => (2 2 6 (1) (:E (1) :C (:D 6) :B 2 :A 2))
  (let ((a 1) (l (list 2 3)) (i -1)) (list (rotatef a (nth (incf i) l) (second l)) (rotatef) a l i)) => (NIL NIL 2 (3 1) 0)
  (let ((a 1) (b 2)) (list (psetq a b b a) a b)) => (NIL 2 1)
  (list (ecase 'b (a 1) ((b c) 2)) (assert (< 1 2))) => (2 NIL)
  (destructuring-bind (a (b . c) &optional (d 4) &rest e) '(1 (2 . 3)) (list a b c d e)) => (1 2 3 4 NIL)
  (flet ((f (&key a &allow-other-keys &aux (b a)) b) (g (&key &allow-other-keys) 0)) (list (f :z 1 :a 2) (g :z 1))) => (2 0)
  (format nil "~f ~f ~f" 2 0.5 (* 3 (+ 0.1 0.2 -0.3))) => "2.0 0.5 0.0"
  (destructuring-bind ((a &key b) &optional c) '((1 :b 2) 3) (list a b c)) => (1 2 3)
  (mapcar (lambda (type) (typep 1 type)) '(integer number string hash-table t (or null real) (not atom) (member 1 2))) => (T T NIL NIL T T NIL T)
  (list (funcall #'+ 1 2) (apply 'max 1 '(5 2)) (eval '(* 2 3))) => (3 5 6)`));

describe("loop", () =>
  table(`
  (loop for i from 1 to 3 for x in '(a b c d) collect (list i x)) => ((1 A) (2 B) (3 C))
  (loop for i from 10 downto 1 by 4 append (list i i)) => (10 10 6 6 2 2)
  (loop for i below 6 when (evenp i) sum i into s else count i into c finally (return (list s c))) => (6 3)
  (loop for (a b) in '((1 2) (3 4)) maximize (* a b)) => 12
  (loop for x = 1 then (* x 2) repeat 4 collect x) => (1 2 4 8)
  (loop for a = 0 then b and b = 1 then (+ a b) repeat 6 collect a) => (0 1 1 2 3 5)
  (loop for x in '(a b) and before = nil then x and i from 1 collect (list before x i)) => ((NIL A 1) (A B 2))
  (loop with n = 0 while (< n 3) do (incf n) finally (return n)) => 3
  (list (loop for x on '(1 2) collect x) (loop for c across "ab" thereis (eql c #\\b))) => (((1 2) (2)) T)
  (loop for (key value) on '(:a 1 :b 2) by #'cddr collect (cons key value)) => ((:A . 1) (:B . 2))
  (loop with (a (b . c) d) = '(1 (2 3)) return (list a b c d)) => (1 2 (3) NIL)
  (list (loop for x in '(1 2) always (< x 2)) (loop for x in nil never x)) => (NIL T)
  (let ((h (make-hash-table))) (setf (gethash 'a h) 1) (loop for k being the hash-keys of h using (hash-value v) collect (cons k v))) => ((A . 1))
  (let ((i 0)) (loop (when (> (incf i) 4) (return i)))) => 5`));

describe("numbers", () =>
  table(`
  (list (+) (- 3) (- 10 1 2) (/ 2) (/ 9 3 2) (min 3 1) (abs -2)) => (0 -3 7 0.5 1.5 1 2)
  (list (= (- 0.3 0.1 0.1 0.1) 0) (* 3 (/ 1 3)) (eql 2 2.0)) => (T 1 T)
  (list (floor 7 2) (ceiling 2.1) (round 2.5) (round -3.5) (truncate -2.7) (mod -7 3) (rem -7 3)) => (3 3 2 -4 -2 2 -1)
  (list (< 1 2 3) (< 1 3 2) (/= 1 2 1) (zerop 0.0) (oddp -3) (expt 2 10) (sqrt 9)) => (T NIL NIL T T 1024 3)
  (let ((*random-state* (make-random-state t))) (list (random 1 *random-state*) (integerp (random 1.0 *random-state*)))) => (0 NIL)
  (list (random 1) (integerp (random 1.0)) (integerp (random 10)) (integerp (random (float 2)))) => (0 NIL T NIL)
  (let ((one 1.0)) (mapcar #'(lambda (n) (integerp (random n))) (list one (* 2 0.5) (+ one 1) (abs -1d0) (sqrt 4) (coerce 3 'float)))) => (NIL NIL NIL NIL NIL NIL)
  (mapcar #'(lambda (n) (integerp (random n))) (list 2. (* 1/2 4) (floor 2.5) (length '(a)))) => (T T T T)
  (prog ((n 0) seen) again (push n seen) (if (< (incf n) 3) (go again)) (go end) (push 'never seen) end (return seen)) => (2 1 0)
  (let (seen) (tagbody (dolist (n '(1 2 3)) (tagbody (if (= n 2) (go out)) (push n seen))) (push 'never seen) out) seen) => (1)
  (list (floatp 2.0) (eql 2 2.0) (nth 1.0 '(a b)) (case 2.0 (2 'two)) (format nil "~d ~,1f" 2.0 0.25e1)) => (T T B TWO "2 2.5")
  (let ((table (make-hash-table))) (setf (gethash 0.5 table) 'half (gethash 2.0 table) 'two) (list (gethash 0.5 table) (gethash 2 table))) => (HALF TWO)`));

describe("lists and sequences", () =>
  table(`
  (list (caddar '((1 2 3))) (cadddr '(1 2 3 4)) (third '(1)) (nthcdr 1 '(1 2)) (last '(1 2)) (butlast '(1 2))) => (3 4 NIL (2) (2) (1))
  (list (append '(1) nil '(2) 3) (reverse "abc") (length #(1 2)) (subseq '(a b c) 1 2) (list* 1 '(2))) => ((1 2 . 3) "cba" 2 (B) (1 2))
  (list (member 2 '(1 2 3)) (member '(a) '((a))) (member '(a) '((a)) :test #'equal)) => ((2 3) NIL ((A)))
  (list (assoc 'b '((a 1) (b 2))) (find 2 '((1) (2)) :key #'car) (position #\\b "abb" :from-end t) (count-if #'oddp '(1 2 3))) => ((B 2) (2) 2 2)
  (list (remove 1 '(1 2 1) :count 1) (remove-if-not #'evenp '(1 2)) (remove-duplicates '(a b a)) (subst 'x 'a '(a (a b)))) => ((2 1) (2) (B A) (X (X B)))
  (list (union '(a b) '(b c)) (intersection '(a b) '(b c)) (set-difference '(a b) '(b)) (subsetp '(a) '(a b))) => ((A B C) (B) (A) T)
  (list (sort (list 3 1 2) #'>) (reduce #'- '(1 2 3)) (reduce #'list '(1 2) :from-end t :initial-value 0)) => ((3 2 1) -4 (1 (2 0)))
  (list (mapcar #'+ '(1 2) '(10 20 30)) (mapcan #'list '(1 2)) (some #'evenp '(1 2)) (every #'evenp '(1 2))) => ((11 22) (1 2) T NIL)
  (list (equal '(1 "a") '(1 "a")) (eq (list 1) (list 1)) (equalp "A" "a") (listp nil) (atom 'a)) => (T NIL T T T)`));

describe("strings and symbols", () =>
  table(`
  (list (string 'ab) (symbol-name 'a1) (intern "AB") (intern "ab") (eq (intern "NIL") nil)) => ("AB" "A1" AB |ab| T)
  (list (search "PT_" "THE_PT_3") (parse-integer " 12 ") (parse-integer "3x" :junk-allowed t) (subseq "hello" 1 3)) => (4 12 3 "el")
  (list (concatenate 'string "a" '(#\\b)) (coerce "ab" 'list) (char-code #\\A) (string-capitalize "a cat")) => ("ab" (#\\a #\\b) 65 "A Cat")
  (list (string= 'a "A") (string-equal "a" "A") (string-trim " " " a ") (split-regexp "&" "MAIN&3&2")) => (T T "a" ("MAIN" "3" "2"))
  (list (string< "abc" "abd") (string< "b" "a") (string<= "ab" "ab") (string> "abc" "ab") (string/= "a" "b") (string-lessp "aB" "Ac") (string-not-lessp "A" "a")) => (2 NIL 2 2 0 1 1)
  (make-string 3 :initial-element (char "-" 0)) => "---"
  (progn (setf (get 'a 'p) 1) (list (get 'a 'p) (get 'a 'q) (get 'a 'q 0))) => (1 NIL 0)`));

describe("tables and arrays", () =>
  table(`
  (let ((h (make-hash-table :test #'equal :size 4))) (setf (gethash '(a 1) h) 1) (incf (gethash '(a 1.0) h)) (incf (gethash "k" h 5)) (list (gethash '(a 1) h) (gethash "k" h) (gethash 'k h) (hash-table-count h))) => (2 6 NIL 2)
  (let ((h (make-hash-table)) r) (setf (gethash 1 h) 'a (gethash 2 h) 'b) (remhash 1 h) (maphash (lambda (k v) (push (list k v) r)) h) r) => ((2 B))
  (let ((a (make-array '(2 2) :initial-contents '((1 2) (3 4))))) (setf (aref a 0 1) 9) (list (aref a 1 0) (aref a 0 1) (array-dimensions a))) => (3 9 (2 2))`));

describe("format", () =>
  table(String.raw`
  (format nil "~a ~s ~A" "x" "y" '(a "b")) => "x \"y\" (A b)"
  (format nil "~{~a~^, ~}|~:{~a=~a;~}" '(1 2 3) '((a 1) (b 2))) => "1, 2, 3|A=1;B=2;"
  (format nil "~{~[a~;b~:;c~]~}~[a~]" '(0 1 2 5 -1) 3) => "abccc"
  (format nil "~a ~s ~a" :foo :foo '(:a)) => "FOO :FOO (A)"
  (format nil "~5a|~5d|~3,'0d|~,2f|~f|~$" 'ab 42 7 3.14159 2 1.5) => "AB   |   42|007|3.14|2.0|1.50"
  (format nil "~d cat~:p, ~:[no~;yes~], ~[a~;b~], ~(~a~)~~" 2 t 1 'UP) => "2 cats, yes, b, up~"`));

test("printing goes to the trace, and ~& starts a line only where none is started", () => {
  expect(
    open().enter(`(progn (princ "a") (format *standard-output* "~&b~%~&c") (print 'd) 0)`),
  ).toEqual(["a", "b", "c", "D ", "0"]);
});
