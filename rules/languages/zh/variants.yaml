name: variants
# What the files in rules/variants and rules/puzzles say.
translations:
  The mines that a number in braces counts are next to each other.: 花括号里的数字所数的雷彼此相连。
  The mines that a number between dashes counts are not all next to each other.: 两条短横之间的数字所数的雷不全相连。
  A number on a mine counts the mines within two steps of it.: 雷上的数字表示两步之内的雷数。
  The clues of Hexcells, on a board whose rows are half a cell apart, as its level files lay them out.: Hexcells的各种数字；棋盘各行相隔半格，与它的关卡文件一致。
  A clue gives the total size of the groups of mines, joined by sides, that touch its sides.: 数字表示与它四邻相接的各片雷（四连通）的总格数。
  A clue gives the total size of the groups of mines that touch its sides.: 数字表示与它四邻相接的各片雷的总格数。
  All rows hold the same number of mines, and so do all columns.: 每行的雷数相同，每列的雷数也相同。
  A clue gives the mines at its sides and those at its corners, without saying which is which.: 数字分别给出上下左右和四个斜角的雷数，但不说明哪个是哪个。
  A clue gives the mines at its sides and those at its corners, the smaller number first.: 数字分别给出上下左右和四个斜角的雷数，小的写在前面。
  The mines form one group, joined by sides or corners.: 所有的雷八连通，连成一片。
  The mines form one group; corners join them.: 所有的雷连成一片，斜角相接也算。
  A clue counts the squares 1 or 2 away along its row and column.: 数字表示同行同列上距离为1或2的格子里的雷数。
  Each mine has exactly one mine at its sides.: 每个雷的上下左右恰好有一个雷。
  "The mine at {mine} has {closed}, so its partner is on the fourth: {conclusion}.": "{mine}的雷有{closed}，所以与它成对的雷在第四条边：{conclusion}。"
  "{group} make a finished pair, so their other sides are safe: {squares}.": "{group}已经成对，所以它们其余的四邻都安全：{squares}。"
  Each mine has exactly one mine at its sides; pairs may touch at corners.: 每个雷的上下左右恰好有一个雷；各对之间可以斜角相接。
  A clue counts either the mines at its sides or those at its corners.: 数字表示上下左右的雷数，或者四个斜角的雷数。
  A clue counts the safe squares that it sees in the four straight directions, itself included.: 数字表示它向上下左右能看到的安全格数，包括它自己。
  A mine on a shaded square has exactly one mine at its sides.: 染色格里的雷，上下左右恰好有一个雷。
  Each group of mines, joined by sides, has exactly 4 squares.: 每片四连通的雷恰好有4格。
  Each group of mines has exactly 4 squares.: 每片雷恰好有4格。
  Squares are hexagons with six neighbours; even rows sit half a square to the right.: 格子是六边形，各有六个邻格；偶数行向右错开半格。
  A clue counts the squares a knight's move away.: 数字表示马步位置上的雷数。
  Each clue is off by exactly 1.: 每个数字都比真实值大1或小1。
  A clue gives the length of the longest run of mines round it.: 数字表示它周围一圈里最长一段连续的雷的长度。
  A clue gives the longest run of mines round it.: 数字表示它周围最长的一段雷。
  A clue is the count of its mines, modulo 3.: 数字是雷数除以3的余数。
  A clue is the usual count, modulo 3.: 数字是通常的雷数除以3的余数。
  A clue counts the mines in its 3x3 block, its own square included.: 数字表示以它为中心的3x3区域里的雷数，包括它自己这一格。
  A clue counts its own 3x3 block; its square is covered and may be a mine.: 数字数的是自己所在的3x3区域；它那一格未开，也可能是雷。
  A mine on a shaded square (B1, A2, C2 and so on) counts 2 in a clue.: 染色格（B1、A2、C2等）里的雷在数字中算2个。
  A clue is the difference between its mines on shaded and on unshaded squares.: 数字是周围染色格与非染色格里的雷数之差。
  The safe squares form one group, joined by sides.: 所有的安全格四连通，连成一片。
  Each group of mines reaches the edge, joined by sides.: 每片雷都与棋盘边缘四连通。
  The safe squares form one group, and each group of mines reaches the edge.: 安全格连成一片，每片雷都与边缘相连。
  Pairs cannot touch, so each mine touches exactly one other, its partner.: 各对雷互不接触，所以每个雷只挨着与它成对的那一个雷。
  "{group} make a finished pair, so all round it is safe: {squares}.": "{group}已经成对，所以周围一圈都安全：{squares}。"
  Mines come in pairs, side by side.: 雷两两成对，并排相邻。
  Mines never touch at a corner.: 雷不能斜角相接。
  The mines come in pairs that touch nothing, not even at a corner.: 雷两两成对，各对互不接触，斜角也不行。
  The mines split into horizontal or vertical pairs, which may touch.: 雷可以分成横向或纵向的若干对，各对可以相邻。
  A clue gives the number of runs of mines round it.: 数字表示它周围一圈里连续的雷有几段。
  Each 2x2 block holds a mine.: 每个2x2区域里都有雷。
  Each row holds exactly one unbroken run of mines.: 每行恰好有一段连续的雷。
  The snake never branches, so each mine has one or two mines at its sides.: 蛇不分叉，所以每个雷的上下左右有一个或两个雷。
  The mines form one snake, joined by sides, with no loop.: 所有的雷四连通，连成一条不成环的蛇。
  The mines form one path with two ends.: 所有的雷连成一条有两个端点的路径。
  Each mine lies in a line of three adjacent mines, which may be diagonal.: 每个雷都属于某个三连雷，斜向也算。
  Each mine lies in a line of three adjacent mines.: 每个雷都属于某个三连雷。
  Opposite edges of the board join.: 棋盘相对的两条边彼此相连。
  No three adjacent mines stand in a line.: 雷不能三连。
  No three adjacent mines stand in a line, diagonals included.: 雷不能三连，斜向也不行。
  A clue gives the lengths of the runs of mines round it.: 数字给出它周围一圈里每段连续的雷的长度。
  Each row holds as many mines on shaded squares as on unshaded ones.: 每行染色格与非染色格里的雷数相同。
  The mines form straight ships of 1 to 4 squares, which do not touch, even at a corner.: 雷组成1到4格的直线形军舰，军舰之间不相邻，斜角也不相接。
  No two mines are a knight's move apart.: 任意两个雷不成马步。
  No two mines are side by side in a row.: 任意两个雷不在同一行左右相邻。
  No two mines share a side.: 任意两个雷不上下左右相邻。
  A clue counts the mines at its four sides.: 数字表示上下左右四格的雷数。
  A clue gives the safe squares that it sees up and down, less those that it sees left and right.: 数字表示竖直方向看到的安全格数减去水平方向看到的安全格数。
  Each mine has a mine beside it in its row.: 每个雷的左边或右边至少有一个雷。
  Each group of mines is a filled rectangle, and corners join all the groups into one.: 每片雷（四连通）都是实心矩形，各片雷通过斜角连成一片。
  Each group of mines is a filled rectangle, so no 2x2 block holds just three mines.: 每片雷都是实心矩形，所以任何2x2区域都不会恰好有三个雷。
  No three mines, and no three safe squares, are next to each other in a row or column.: 同一行或同一列中，不能有连续三个雷，也不能有连续三个安全格。
  Each group of mines, joined by sides, has exactly 3 squares.: 每片雷（四连通）恰好有3格。
  A clue counts the 3x3 block that is centred one square above it.: 数字表示以它上方一格为中心的3x3区域内的雷数。
  A clue gives the product of the distances to the two nearest mines.: 数字表示到最近两个雷的距离之积。
  The mines form paths from the left edge to the right, one square a column.: 雷组成若干条从左边缘到右边缘的桥，每条桥在每列占一格。
  Each path has one mine in each column, so all columns hold equally many.: 每条桥在每列有一个雷，所以每列的雷数相同。
  Each mine's path goes on to both sides, straight or by a corner.: 每个雷所在的桥都向左右两边延伸，可以平走，也可以斜走。
  Paths never meet, so down to any square a column has no more mines than the column beside it has down to the next row.: 桥与桥不重合，所以从顶部到任意一格，一列的雷数不多于相邻列数到下一行的雷数。
  All clues ignore one and the same of their eight directions, and which one is not told.: 所有数字都忽略八个方向中的同一个，但不说明是哪一个。
  Just one direction is ignored.: 恰好有一个方向被忽略。
  the ignored direction is {value}: 被忽略的方向是{value}
  the ignored direction is not {value}: 被忽略的方向不是{value}
  One safe square in each row and column is a liar, whose number is off by 1.: 每行每列恰有一个安全格是误差线索，它的数字与真实值相差1。
  A liar is a safe square, and may still be covered.: 误差线索在安全格上，它可能还没有翻开。
  there is a liar at {place}: "{place}是误差线索"
  there is no liar at {place}: "误差线索不在{place}"
  A liar's number is off by 1, and all other numbers are true.: 误差线索的数字与真实值相差1，其余数字都是真的。
  Each row and column has just one liar.: 每行每列恰有一个误差线索。
  One safe square in each row and column tells the truth, and all other numbers are off by 1.: 每行每列恰有一个安全格的数字是真的，其余数字都与真实值相差1。
  A true number is on a safe square, which may still be covered.: 真线索在安全格上，它可能还没有翻开。
  there is a true number at {place}: "{place}是真线索"
  there is no true number at {place}: "真线索不在{place}"
  A number that is not true is off by 1.: 不真的数字与真实值相差1。
  Each row and column has just one true number.: 每行每列恰有一个真线索。
  Clues are letters. Equal letters are equal counts, and different letters different ones.: 线索是字母：相同的字母表示相同的数，不同的字母表示不同的数。
  Each letter stands for one number from 0 to 8.: 每个字母代表0到8中的一个数。
  "{place} stands for {value}": "{place}代表{value}"
  "{place} does not stand for {value}": "{place}不代表{value}"
  A clue is a letter that stands for its number.: 线索是字母，字母代表它的数。
  Each number from 0 to 8 has just one letter.: 0到8的每个数恰好对应一个字母。
  A clue is a column's letter. If it counts n mines, that column has a mine n rows below the top one.: 线索是某一列的字母：如果它周围有n个雷，那一列在顶行往下第n行就是雷。
  Clues are letters. Each letter stands for two counts, and each count has two letters.: 线索是字母：每个字母对应两个数，每个数对应两个字母。
  Each letter has a smaller count.: 每个字母有一个较小的数。
  the smaller count of {place} is {value}: "{place}的较小数是{value}"
  the smaller count of {place} is not {value}: "{place}的较小数不是{value}"
  Each letter has a larger count.: 每个字母有一个较大的数。
  the larger count of {place} is {value}: "{place}的较大数是{value}"
  the larger count of {place} is not {value}: "{place}的较大数不是{value}"
  A clue is a letter that stands for either of two counts.: 线索是字母，字母代表两个数中的某一个。
  A letter's two counts differ.: 一个字母的两个数不相同。
  Each count from 0 to 8 has just two letters.: 0到8的每个数恰好对应两个字母。
  A mined square holds one mine or two. Clues and the total count every mine.: 有雷的格子里有一个或两个雷；数字和总雷数都按雷的个数计算。
  Only a square with a mine can have a second one.: 只有已经有雷的格子才会有第二个雷。
  there is a second mine at {place}: "{place}有第二个雷"
  there is no second mine at {place}: "没有第二个雷在{place}"
